from lab.wording import Question, SeatView


def rules(view: SeatView) -> str:
    return ""


def quiz(view: SeatView) -> list[Question]:
    return [Question("How many rounds?", ["none", str(view.rounds)], 1, "")]
