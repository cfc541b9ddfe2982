// The open round as this tab knows it, and the move on its way to the server.

// Against bots the next round opens at once. This outlasts a double click.
const REST_MS = 500;

export class Turn {
  /** The server's last word on the open round, or null when the game is over. */
  open = null;
  /** A move that was made here, and that the server has not confirmed. */
  pending = null;
  /** Why the server refused the last move. */
  refusal = "";
  isResting = false;

  #send;
  #onChange;
  #restTimer;

  constructor(send, onChange) {
    this.#send = send;
    this.#onChange = onChange;
  }

  /** The move to show as chosen, or null. */
  get move() {
    return this.open?.move ?? this.pending;
  }

  get canMove() {
    return this.open !== null && !this.open.paused && !this.isResting && this.move === null;
  }

  choose(move) {
    if (!this.canMove) return;
    this.pending = move;
    this.refusal = "";
    this.resend();
    this.#onChange();
  }

  resend() {
    if (this.pending !== null) this.#send({ round: this.open.round, move: this.pending });
  }

  refuse(message) {
    this.pending = null;
    this.refusal = message;
    this.#onChange();
  }

  /** Take in the server's turn. A move never carries over into another round. */
  follow(open) {
    const isNewRound = open?.round !== this.open?.round;
    if (isNewRound || open?.move !== null) {
      this.pending = null;
      this.refusal = "";
    }
    this.open = open;
    if (isNewRound) this.#rest();
    this.#onChange();
  }

  #rest() {
    this.isResting = true;
    clearTimeout(this.#restTimer);
    this.#restTimer = setTimeout(() => {
      this.isResting = false;
      this.#onChange();
    }, REST_MS);
  }
}
