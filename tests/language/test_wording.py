from mastermind_hw.board.holes import Hole
from mastermind_hw.language.wording import spoken, written
from mastermind_hw.message import Message
from mastermind_hw.web.index_page import index_page


def holes(names):
    return tuple(map(Hole.parse, names.split()))


def test_the_count_chooses_the_plural():
    hints = [written().of("row.hint-shown", count=count, row=2) for count in (1, 1200)]
    assert [hint.partition(";")[0] for hint in hints] == ["1 code left", "1,200 codes left"]


def test_without_a_count_the_holes_choose_the_plural():
    one, two = (written().of("notice.sensor-fault", holes=holes(names)) for names in ("1.2", "1.2 1.4"))
    assert (one, two) == ("The sensor at 1.2 is not working.", "The sensors at 1.2 and 1.4 are not working.")


def test_the_ear_gets_holes_by_their_row():
    message = Message("notice.unsure", holes=holes("3.2 3.4"))
    assert written()(message) == "Cannot read 3.2 and 3.4 clearly."
    assert spoken()(message) == "Cannot read row 3, holes 2 and 4 clearly."


def test_a_name_with_braces_stays_as_it_is():
    assert written().of("match.won", name="{count} {0.__class__}") == "{count} {0.__class__} wins the match."


def test_the_page_is_given_each_form_and_the_rule_that_chooses():
    exported = written().exported(("page.terms.colours",))
    assert exported["entries"] == {"page.terms.colours": ["{count} colour", "{count} colours"]}
    assert [exported["plurals"][count] for count in (0, 1, 2, 101)] == [1, 0, 1, 1]


def test_the_page_has_its_words_before_any_script_runs():
    page = index_page(written())
    assert ">Connecting to the console.<" in page
    assert "{{" not in page
