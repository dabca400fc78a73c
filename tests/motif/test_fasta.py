import pytest

from genpuzzle.errors import GenpuzzleError
from genpuzzle.fasta import BASES, Record, read_fasta


@pytest.fixture
def read(tmp_path):
    def read_written(text, *letters):
        path = tmp_path / "in.fasta"
        path.write_bytes(text.encode())
        return read_fasta(path, *letters)

    return read_written


@pytest.mark.parametrize(
    "text",
    [
        ">one\nACGTNNAC\n>two\nGGT\n",
        ">one\nacgtnnAC\n>two\nggt",
        "\ufeff>one\r\nACGTNNAC\r\n>two\r\nGGT\r\n",
        ">one\rACGTNNAC\r>two\rGGT\r",
        "\n\n>one\nACG\n\nTNN\nAC\n\n>two\nGGT\n\n",
        ">one A>G at 5\nACGTNNAC\n>two\t>x\nGGT\n",
        "  > one \n ACGT\tNN\xa0AC \n >two\nG G T\n",
        "; a comment\n>one\n;another\nACGTNNAC\n>two\nGGT\n",
    ],
)
def test_the_way_a_file_is_saved_changes_nothing(read, text):
    assert read(text) == [Record("one", "ACGTNNAC"), Record("two", "GGT")]


def test_names_tell_records_apart(read):
    records = read(">Gene 1\nA\n>Gene 2\nC\n>a>b note\nG\n>\nT\n")
    assert [record.name for record in records] == ["Gene 1", "Gene 2", "a>b", "record_4"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no sequences"),
        (" \n\n", "holds no sequences"),
        ("ACGT\nACGT\n", "the first record, 'ACGT', has no header"),
        ("ACGT\n>two\nACGT\n", "the first record, 'ACGT', has no header"),
        (">one\n>two\nACGT\n", 'record "one" has no bases'),
        (
            ">ok\nACGT\n>p53\nMK\nEEPQ\n",
            "record \"p53\" has 'E' at position 3\nhint: this looks like a protein",
        ),
        (">rna\nACGu\n", "'u' at position 4\nhint: this looks like RNA"),
        (">row\nAC-T\n", "'-' at position 3\nhint: remove the alignment's gaps"),
        (">one\nACGT>two\nACGT\n", "'>' at position 5\nhint: start each header"),
        (">one\nACß\n", "'ß' at position 3"),  # its upper case, SS, would pass
    ],
)
def test_errors_name_the_file_the_record_and_the_place(read, text, message):
    with pytest.raises(GenpuzzleError, match=message) as caught:
        read(text)
    assert "in.fasta" in caught.value.problem


def test_the_caller_chooses_the_letters(read):
    assert read(">one\nacgt\n", BASES) == [Record("one", "ACGT")]
    with pytest.raises(GenpuzzleError, match=r"'N' at position 2\nhint: use only the letters ACGT$"):
        read(">one\nANGT\n", BASES)
