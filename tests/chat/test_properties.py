from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.chat.command_table import COMMANDS
from filmkin_core.records import Draft, Entry
from filmkin_core.text.words import printable
from filmkin_tui.cli.printing import as_json
from filmkin_tui.layout import reply_rows

TRAPS = [
    "[/b]",
    "[@click=app.quit]",
    "\x1b[2J",
    "'; DROP TABLE marks; --",
    '"',
    "%",
    "{}",
    "{0}",
    "🎈",
    "東京",
    "\ud800",
]
WORDS = ["1", "4.5", "#7", "#99999", "@1", "-", "heat", "1995", "that", "page 9", "search", "paper", "alpha=nan", "²"]
texts = st.lists(st.text(max_size=8) | st.sampled_from(TRAPS + WORDS), max_size=4).map(" ".join)
# These two would write files, or read all that lie about.
commands = st.sampled_from(["", *(f"/{name} " for name in COMMANDS if name not in ("export", "import"))])


def test_any_message_gets_a_sensible_reply(ana):
    @settings(max_examples=400)
    @given(commands, texts, st.integers(20, 200))
    def check(command, text, width):
        reply = ana.send(command + text)
        assert "went wrong" not in reply.message, ana.context.db.beside("log").read_text()
        assert as_json(reply)["message"] or reply.films
        assert all(0.5 <= film.low <= film.predicted <= film.high <= 5 for film in reply.films)
        assert all(row.text.plain == printable(row.text.plain) for row in reply_rows(reply, width))

    check()


def test_any_review_and_name_come_back_as_they_were_typed(ana, talk_as):
    film, numbers = ana("/add Harbour Lights at Noon").films[0].id, count()
    ana("/review 1 3 Mine, so that others can see the film.")

    @settings(max_examples=30)
    @given(texts.map(printable).map(str.strip).filter(bool), st.sampled_from(TRAPS[:2] + TRAPS[3:-1]))
    def check(text, name):
        name = f"{name}{next(numbers)}"
        author = talk_as(name)
        assert not author.save_review(Draft(film, Entry("2020-01-01", 4, text, published=True))).error
        assert [(each.author, each.text) for each in ana.reviews_of(f"#{film}")[1:]] == [(name, text)]
        author(f"/delete #{film}")

    check()


def test_nothing_seen_or_hidden_is_recommended(ana):
    questions = st.sampled_from(
        ["/foryou", "thrillers", "like alien", "funny", "spielberg", "/sort stars", "/sort best"]
    )
    marks = st.sampled_from(["/seen 1", "/hide 1", "/rate 1 5", "/like 1", "/review 1 Fine.", "/log 1"])

    @settings(max_examples=40)
    @given(questions, marks)
    def check(question, mark):
        films = (*ana(question).films, *ana.panel().picks)
        assert not [film for film in films if film.record.seen or film.record.hidden]
        ana.send(mark)

    check()
