"""A person at the play page, who reads and presses only what the screen shows."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)


def shown_number(text):
    """The number at the end of a cell, such as "missed−0.5"."""
    return float(text.removeprefix("missed").replace("−", "-"))


class Player:
    def __init__(self, page, server, code):
        self.page, self.code = page, code
        self.status = page.locator(".status")
        self.result = page.locator(".last-result")
        page.goto(server.start_url(code))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def wait_for(self, phase):
        expect(self.page.locator("main")).to_have_attribute("data-phase", phase)

    def get_ready(self):
        self.press("I am ready")

    def pass_quiz(self):
        """Try each question's options in turn, as the marks direct."""
        self.wait_for("instructions")
        fields = self.page.locator("fieldset").all()
        wrong = fields
        for option in range(4):
            for field in wrong:
                field.get_by_role("radio").nth(option).check()
            self.page.evaluate("document.querySelector('.verdict').textContent = ''")
            self.press("Check my answers")
            self.page.wait_for_function("document.querySelector('.verdict')?.textContent !== ''")
            if self.button("I am ready").count():
                return
            wrong = [field for field in fields if field.locator(".warn").count()]
        raise AssertionError("No option was right.")

    def wait_for_turn(self, round_number):
        expect(self.page.locator("h1 > span").first).to_have_text(f"Round {round_number}")
        self.page.wait_for_selector(".move [aria-disabled=false]")

    def choose(self, round_number, option):
        """Press the button with this index."""
        self.wait_for_turn(round_number)
        self.page.locator(".choice").nth(option).click()

    def send(self, round_number, move):
        """Type a bid or a list of shares and press Enter, or keep the plan."""
        self.wait_for_turn(round_number)
        if move == "keep":
            return self.press("Keep my plan")
        for index, text in enumerate([move] if isinstance(move, str) else move):
            self.page.get_by_role("textbox").nth(index).fill(text)
        return self.page.keyboard.press("Enter")

    def wait_for_result(self, round_number):
        expect(self.result.locator("h2")).to_have_text(f"Round {round_number}")

    @property
    def seat(self):
        """The number after the role in the top bar."""
        return int(self.page.locator(".where p").inner_text().split()[1])

    def history(self):
        """The history table, oldest round first, as a dict of texts for each row."""
        return self.table(".history table")[::-1]

    def table(self, selector):
        return self.page.locator(selector).first.evaluate(
            """(table) => {
                const [titles, ...rows] = [...table.rows].map(
                    (row) => [...row.cells].map((cell) => cell.textContent));
                return rows.map((row) => Object.fromEntries(row.map((c, i) => [titles[i], c])));
            }"""
        )

    def text(self):
        return self.page.locator("main").inner_text()


def seat_players(server, new_page, preset, people, **settings):
    """Start a session without a quiz, and bring its people to round 1. Every other has a phone."""
    session = server.create_session(preset, people, **{"quiz": False, "seed": 1, **settings})
    codes = server.participant_codes(session)
    players = [Player(new_page(phone=bool(n % 2)), server, code) for n, code in enumerate(codes)]
    for player in players:
        player.get_ready()
    for player in players:
        player.wait_for("play")
    return session, players
