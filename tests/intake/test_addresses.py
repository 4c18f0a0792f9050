import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from socialgraph.intake.addresses import CHAINS, BadAddress, canonical_address, canonical_chain, spellings

TON = "0:" + "0" * 64
TRON = "T9yD14Nj9j7xAB4dbGeiX9h8unkKHxuWwb"


@pytest.mark.parametrize(
    ("text", "chain"),
    [
        ("ETH", "ethereum"),
        ("eip155:56", "bsc"),
        ("polygon_pos", "polygon"),
        ("Solana Mainnet", "solana"),
        ("ｔｏｎ", "ton"),
        ("NewChain", "NewChain"),
    ],
)
def test_a_chain_has_one_name(text, chain):
    assert canonical_chain(text) == chain


@pytest.mark.parametrize(
    ("chain", "text", "stored"),
    [
        ("base", " 0X" + "Ab" * 20, "0x" + "ab" * 20),
        ("solana", "aB" * 20, "aB" * 20),
        ("ton", "EQ" + "A" * 43 + "M9c", TON),
        ("ton", "UQ" + "A" * 43 + "JKZ", TON),
        ("tron", "41" + "0" * 40, TRON),
        ("sui", "0x2::sui::SUI", f"0x{'2':0>64}::sui::SUI"),
        ("other", "0xAB", "0xAB"),
    ],
)
def test_an_address_has_one_form_and_is_found_by_any(chain, text, stored):
    assert canonical_address(chain, text) == stored
    assert stored in spellings(text)


@pytest.mark.parametrize("chain", [*CHAINS, "other"])
def test_an_address_turned_into_a_number_is_refused_by_name(chain):
    with pytest.raises(BadAddress, match="spreadsheet"):
        canonical_address(chain, "1,23457E+47")


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from(CHAINS),
    st.text() | st.from_regex(r"(0x|41|0:)[0-9a-fA-F]{40}([A-F]{24})?", fullmatch=True),
)
def test_a_canonical_address_stays_as_it_is(chain, text):
    try:
        once = canonical_address(chain, text)
    except BadAddress:
        return
    assert canonical_address(chain, once) == once
