"""A person in a real browser, who reads and presses only what the play page shows."""

from playwright.sync_api import expect

from lab.wording.questions import MOST_OPTIONS
from tests.support.server import PATIENCE_SECONDS

expect.set_options(timeout=PATIENCE_SECONDS * 1000 / 2)

_MAY_MOVE = """(round) =>
    document.querySelector("h1 > span")?.textContent === `Round ${round}`
    && document.querySelector(".move [aria-disabled=false]")"""

_CLEAR = "(all) => all.forEach((each) => each.replaceChildren())"

_READ_TABLE = """(table) => {
    const texts = (row) => [...row.cells].map((cell) => cell.textContent);
    const [titles, ...rows] = [...table.rows].map(texts);
    return rows.map((row) => Object.fromEntries(row.map((cell, at) => [titles[at], cell])));
}"""


def shown_number(text):
    return float(text.replace("−", "-"))


class Person:
    """One tab of the person who has a place in a `tests.support.players.Session`."""

    def __init__(self, page, session, place=0, query=""):
        self.page, self.session, self.place = page, session, place
        self.code = session.places[place]
        self.main = page.locator("main")
        self.heading = page.locator("h1")
        self.status = page.locator(".status")
        self.result = page.locator(".last-result")
        self.announcer = page.locator("#announcer")
        self.connection = page.locator("#connection")
        page.goto(session.server.start_url(self.code) + query)

    def another_tab(self):
        return Person(self.page.context.new_page(), self.session, self.place)

    # Acting

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def pass_quiz(self):
        """Try each question's options in turn, as the marks direct."""
        self.wait_for("instructions")
        wrong = self.page.locator("fieldset").all()
        marked = self.page.locator("fieldset:has(.verdict:not(:empty))")
        for option in range(MOST_OPTIONS):
            for question in wrong:
                question.get_by_role("radio").nth(option).check()
            self.page.locator(".verdict").evaluate_all(_CLEAR)
            self.press("Check my answers")
            marked.first.or_(self.button("I am ready")).wait_for()
            wrong = [question for question in marked.all() if question.locator(".warn").count()]
            if not wrong:
                return
        raise AssertionError("No option was right.")

    def option(self, index):
        return self.page.locator(".choice").nth(index)

    def type(self, typed):
        """Type a bid, or a list of shares."""
        for index, text in enumerate([typed] if isinstance(typed, str) else typed):
            self.page.get_by_role("textbox").nth(index).fill(text)

    def move(self, round_number, move):
        """Press the option with this index, keep the plan, or type something and press Enter."""
        self.wait_for_turn(round_number)
        if isinstance(move, int):
            self.option(move).click()
        elif move == "keep":
            self.press("Keep my plan")
        else:
            self.type(move)
            self.page.keyboard.press("Enter")

    # Waiting

    def wait_for(self, phase):
        expect(self.main).to_have_attribute("data-phase", phase)

    def wait_for_turn(self, round_number):
        self.page.wait_for_function(_MAY_MOVE, arg=round_number)

    def wait_for_result(self, round_number):
        expect(self.result.locator("h2")).to_have_text(f"Round {round_number}")

    # Reading

    @property
    def seat(self):
        """The number after the role in the top bar."""
        return int(self.page.locator(".where").inner_text().split()[1])

    def table(self, within):
        """The first table in an element, as a dict of texts for each row."""
        return self.page.locator(f"{within} table").first.evaluate(_READ_TABLE)

    def history(self):
        """The history table, oldest round first."""
        return self.table(".history")[::-1]

    def exported(self, name="moves"):
        """This person's rows of an exported table."""
        return [row for row in self.session.table(name) if row["participant"] == self.code]


def begin(people):
    """Take everyone from the instructions to round 1, and order them by seat."""
    for person in people:
        person.press("I am ready")
    for person in people:
        person.wait_for("play")
    return sorted(people, key=lambda person: person.seat)


def play(people, rounds, first=1):
    """Play rounds, each given as everyone's move, until all have seen the last result."""
    for number, moves in enumerate(rounds, first):
        for person, move in zip(people, moves, strict=True):
            person.move(number, move)
    for person in people:
        person.wait_for_result(number)
