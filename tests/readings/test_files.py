import numpy as np
import pytest

from mastermind_hw.errors import BadInput
from mastermind_hw.readings.columns import parse_columns
from mastermind_hw.readings.files import read_recording


@pytest.fixture
def read(tmp_path):
    def read(data, labelled=True, **options):
        (path := tmp_path / "pegs.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_recording(path, labelled=labelled, gaps=not labelled, **options)

    return read


@pytest.mark.parametrize(
    "data",
    [
        "label,r,g,b,c\nred,1200,46.5,44,2100\nred,1,2,3,6\n",
        "\ufeffLabel;R;G;B;C\r\nred;1200;46,5;44;2100\r\n;;;;\r\n RED ;1;2;3;6",
        "sep=;\nlabel;r;g;b;c\nred;1 200;46.5;44;2100\nred;1;2;3;6",
        'My pegs, by day\n\n"Clear","Blue","Green","Red","note","label"\n'
        '2100,44,"46,5",1.2e3,"a, b",red\n6,3,2,1,,red,,',
        "label\tr\tg\tb\tc\nred\t1200\t46.5\t44\t2100\nlabel\tr\tg\tb\tc\nred\t1\t2\t3\t6\n".encode("utf-16"),
    ],
)
def test_files_as_spreadsheets_save_them_read_alike(read, data):
    labels, counts, _ = read(data)
    assert (labels, counts.tolist()) == (["red", "red"], [[1200, 46.5, 44, 2100], [1, 2, 3, 6]])


def test_labels_of_readings_are_not_looked_at(read):
    assert read("label,r,g,b\n,1,2,3\nunsure,4,5,6", labelled=False).counts.tolist() == [[1, 2, 3], [4, 5, 6]]


def test_a_reading_may_have_a_gap_but_may_not_be_cut_off_or_a_word(read):
    counts = read("r,g,b\n1,,3\nNaN,2,-inf\n1,#N/A,3\n1,2,3", labelled=False).counts
    assert np.isnan(counts).sum(axis=1).tolist() == [1, 2, 1, 0]
    for row in ("1,2", "1,two,3"):
        with pytest.raises(BadInput, match=r"line 2: .* not a number"):
            read(f"r,g,b\n{row}", labelled=False)


def test_a_clear_column_that_is_all_blank_is_no_column(read):
    assert read("label,r,g,b,c\nred,1,2,3,\nred,4,5,6").counts.tolist() == [[1, 2, 3], [4, 5, 6]]


@pytest.mark.parametrize("mark", ",.")
def test_other_numbers_show_that_three_decimals_are_no_thousands(read, mark):
    counts = read("label;r;g;b\nred;12,345;46,5;3".replace(",", mark)).counts
    assert counts.tolist() == [[12.345, 46.5, 3]]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("", "the file is empty"),
        ("red,1,2,3\n", "there is no header"),
        ("label,r,g\n", "has no column b"),
        ("r,g,b\n1,2,3", "no column label"),
        ("label,r,g,b,R\n", "column r twice"),
        ("label,r,g,b\n\nred,1,2", "line 3: b is blank"),
        ("label,r,g,b\nred,1,nan,3", 'line 2: g is "nan"'),
        ("label,r,g,b\nred,1,1e999,3", "not a number"),
        ("label;r;g;b\nred;1.200;2;3", "thousands or a fraction"),
        ("label;r;g;b\nred;1.200;2,5;3", "thousands or a fraction"),
        ("label,r,g,b\nred,1,5,2,3", "more cells than the header"),
        ('r,g,b,label\n1,2,3,"red\n4,5,6,blue', "line 2: .* closing quote"),
        ("label,r,g,b\n,1,2,3", "label is blank"),
        ("label,r,g,b\nUnsure,1,2,3", "cannot be a label"),
        ("label,r,g,b\n" + "".join(f"c{n},1,2,3\n" for n in range(101)), "over 100 labels"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(read, data, words):
    with pytest.raises(BadInput, match=words):
        read(data)


@pytest.mark.parametrize(
    "data",
    [
        *(
            f"Red,Green,Blue,Lux,{word}\n9,3,2,41,red"
            for word in ("class", "Name", "colour", "color", "category")
        ),
        "R (raw),green_value,rawBlue,ColorTemp,Color Name\n9,3,2,3100,red",
        "name,r,g,b,r%,\xb0C,label\npeg 1,9,3,2,64,21,red",
        "# r g b label\n9  3  2  red\n# the lamp was warm by now\n",
        "12:00:01.250 -> Found sensor\n12:00:01.300 -> r,g,b,label\n12:00:02.300 -> 9,3,2,red",
        "label: red\nR: 9 G: 3 B: 2\nColor: blue",
        "R=9 G=3 B=2 Color: red",
        '{"label": "red", "r": 9, "g": 3, "b": 2}',
    ],
)
def test_columns_are_known_by_other_peoples_names(read, data):
    labels, counts, _ = read(data)
    assert (labels, counts.tolist()) == (["red"], [[9, 3, 2]])


@pytest.mark.parametrize(
    ("line", "channels"),
    [
        ("Color Temp: 3100 K - Lux: 410 - R: {0} G: {1} B: {2} C: {3} ", 4),
        ("C:\t{3}\tR:\t{0}\tG:\t{1}\tB:\t{2}\t\tFF8833", 4),
        ("red: {0} green: {1} blue: {2} clear: {3}\n", 4),
        ("17:02:11.480 -> Ambient: {3} Red: {0} Green: {1} Blue: {2}", 4),
        ("Ambient: {3}\nRed: {0}\nGreen: {1}\nBlue: {2}", 4),
        ("RED: {0}\nBLUE: {2}\nGREEN: {1}\nAMBIENT: {3}\nColor is red.", 4),
        ("r = {0}\ng = {1}\nb = {2}\n", 3),
        ("R= {0}  G= {1}  B= {2}.00  ", 3),
        ("Red PW = {0} - Green PW = {1} - Blue PW = {2}", 3),
        ("R,{0},G,{1},B,{2}", 3),
        ("RGB: ({0}, {1}, {2})", 3),
    ],
)
def test_what_example_sketches_print_is_read(read, line, channels):
    rows = [[900, 310, 260, 1480], [300, 520, 640, 1490]]
    text = "Red Green Blue test on I2C: 41\n" + "\n".join(line.format(*row) for row in rows)
    assert read(text, labelled=False).counts.tolist() == [row[:channels] for row in rows]


@pytest.mark.parametrize("parting", " \n")
def test_a_capture_that_begins_and_ends_within_a_reading_mixes_none(read, parting):
    said, text = [], "G:1|B:2\nR:3|G:4|B:5\nR:6".replace("|", parting)
    assert read(text, labelled=False, say=said.append).counts.tolist() == [[3, 4, 5]]
    assert said[0].endswith("line 1: left out, as red, green or blue is missing (2 in all).")


@pytest.mark.parametrize(
    "data",
    [
        "rf,gf,bf,lux,category\n9,3,2,41,red\nrf,gf,bf,lux,category\n1,2,3,41,blue",
        "9,3,2,41,red\n1,2,3,41,blue",
        "Gain R=1 G=1 B=1\n9;3;2,0;41,5;red\n1;2;3;41;blue",
        "9 3 2 41 red\n1 2 3 41 blue",
        "(9, 3, 2, 41, red)\n(1, 2, 3, 41, blue)",
        "r,g,b,name,class\n9,3,2,one,red\n1,2,3,two,blue",
    ],
)
def test_columns_says_which_is_which_and_is_asked_for(read, data):
    with pytest.raises(BadInput, match="--columns r,g,b,"):
        read(data)
    labels, counts, _ = read(data, roles=parse_columns("Red,g,b,-,label"))
    assert (labels, counts.tolist()) == (["red", "blue"], [[9, 3, 2], [1, 2, 3]])


def test_a_first_reading_with_a_gap_is_not_taken_for_a_header(read):
    assert read("1,,3\n4,5,6", labelled=False, roles=parse_columns("r,g,b")).lines == [1, 2]


@pytest.mark.parametrize(
    ("data", "columns", "words"),
    [
        ("rf,gf,bf,category\n1,2,3,red", None, '"rf", "gf", "bf", "category".* --columns r,g,b,label'),
        ("R: 9 G: 3 B: 2", None, "write a line such as `label: red`"),
        ("R: 9 G: 3 B: 2 Red: 255 Green: 85 Blue: 57", None, "line 1: a channel is there twice"),
        ("label: red\nR: 1,900 G: 3 B: 2", None, "thousands or a fraction"),
        ("No sensor found", None, 'no reading; it begins "No sensor found"'),
        ("1,2,3,4,red", "r,g,b,label", "more cells than --columns"),
        ("1,2,3,red", "r,g,b,-", "names no label"),
        ("1,2,3,red", "r,g,g,label", "names g twice"),
        ("1,2,3,red", "r,g,-,label", "lacks b"),
    ],
)
def test_what_cannot_be_known_is_asked_for(read, data, columns, words):
    with pytest.raises(BadInput, match=words):
        read(data, roles=columns and parse_columns(columns))
