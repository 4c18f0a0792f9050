"""One spelling for each chain and each address, which together identify a token."""

import re
from base64 import urlsafe_b64decode
from binascii import crc_hqx
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from unicodedata import normalize

from base58 import b58encode_check

MAX_ADDRESS = 500
_PADDING = " \t\r\n\u00a0\u200b\u200e\u200f\u2060\ufeff"

# DexScreener's name, then those of the other feeds, of token lists and of people.
_NAMES = {
    "solana": "sol 101 solana:5eykt4usfv8p8njdtrepy1vzqkqzkvdp solana:mainnet",
    "solana-testnet": "102",
    "solana-devnet": "103",
    "ethereum": "eth 1",
    "bsc": "binance-smart-chain 56 bnb bnb-chain bnb-smart-chain",
    "base": "8453",
    "polygon": "polygon-pos 137 matic",
    "arbitrum": "arbitrum-one 42161 arb",
    "optimism": "optimistic-ethereum 10 op",
    "avalanche": "avax 43114 avalanche-c-chain",
    "ton": "the-open-network",
    "tron": "trx",
    "sui": "sui-network",
    "fantom": "ftm 250",
    "cronos": "cro 25",
    "gnosischain": "xdai gnosis 100",
    "linea": "59144",
    "blast": "81457",
    "zksync": "324",
    "celo": "42220",
}
CHAINS = tuple(chain for chain in _NAMES if not chain.startswith("solana-"))
_CHAIN_OF = {name: chain for chain, names in _NAMES.items() for name in (chain, *names.split())}

_EVM = re.compile(r"(?:0[xX])?([0-9a-fA-F]{40})")
_SOLANA = re.compile(r"[1-9A-HJ-NP-Za-km-z]{32,44}")
_TON_RAW = re.compile(r"(?:0|-1):[0-9a-fA-F]{64}")
_TON_FRIENDLY = re.compile(r"[A-Za-z0-9+/_-]{48}")
# The seven digits are the id of a TRC-10 token, which has no contract.
_TRON = re.compile(r"T[1-9A-HJ-NP-Za-km-z]{33}|1[0-9]{6}")
_TRON_HEX = re.compile(r"(?:41|0x41|0x)([0-9a-fA-F]{40})")
_SUI = re.compile(r"0[xX]([0-9a-fA-F]{1,64})(::\w+::\w.*)?")
ROUNDED = re.compile(r"\d(?:[.,]\d+)?[eE]\+\d+")
_NUMBER = re.compile(r"\d[\d.,]*")


class BadAddress(ValueError):
    """Its message is a reason fit to show."""


@lru_cache(maxsize=256)
def canonical_chain(text: str) -> str:
    """A chain we do not know keeps its name as given."""
    name = text.strip(_PADDING)
    key = re.sub("[ _]", "-", normalize("NFKC", name).lower()).rstrip(".")
    return _CHAIN_OF.get(key.removeprefix("eip155:").removesuffix("-mainnet"), name)


def canonical_address(chain: str, text: str) -> str:
    """`chain` is canonical. Only what cannot be an address there is refused."""
    address = text.strip(_PADDING)
    if not address:
        raise BadAddress("the address is missing")
    if len(address) > MAX_ADDRESS:
        raise BadAddress(f"the address is longer than {MAX_ADDRESS} characters")
    read, form = _FORMS.get(chain, _UNKNOWN)
    # An apostrophe keeps it text in a spreadsheet, and backticks in a chat.
    if canonical := read(address) or read(address.strip("'`")):
        return canonical
    if ROUNDED.fullmatch(address) or _NUMBER.fullmatch(address):
        raise BadAddress(
            f"the address {address[:80]!r} is a number: a spreadsheet has probably converted it and lost "
            "its digits. Format the column as text and paste the addresses again"
        )
    raise BadAddress(f"{address[:80]!r} is not an address on {chain}: expected {form}")


def spellings(text: str) -> list[str]:
    """Every stored address that the text could be, on any chain."""
    found = [text.strip(_PADDING)]
    for chain in ("ethereum", "ton", "tron", "sui"):
        with suppress(BadAddress):
            found.append(canonical_address(chain, text))
    return [address for address in dict.fromkeys(found) if address]


def _evm(address: str) -> str | None:
    found = _EVM.fullmatch(address)
    # Forty decimal digits with no prefix are what a spreadsheet leaves of an address.
    return f"0x{found[1].lower()}" if found and not address.isdigit() else None


def _solana(address: str) -> str | None:
    return address if _SOLANA.fullmatch(address) else None


def _ton(address: str) -> str | None:
    if _TON_RAW.fullmatch(address):
        return address.lower()
    if not _TON_FRIENDLY.fullmatch(address):
        return None
    packed = urlsafe_b64decode(address)
    if crc_hqx(packed[:34], 0) != int.from_bytes(packed[34:]) or packed[1] not in (0, 255):
        return None
    return f"{-1 if packed[1] else 0}:{packed[2:34].hex()}"


def _tron(address: str) -> str | None:
    if found := _TRON_HEX.fullmatch(address):
        return b58encode_check(bytes.fromhex(f"41{found[1]}")).decode()
    return address if _TRON.fullmatch(address) else None


def _sui(address: str) -> str | None:
    found = _SUI.fullmatch(address)
    return f"0x{found[1].lower():0>64}{found[2] or ''}" if found and address.isprintable() else None


def _as_given(address: str) -> str | None:
    return address if address.isprintable() and not ROUNDED.fullmatch(address) else None


_Form = tuple[Callable[[str], str | None], str]
_UNKNOWN: _Form = (_as_given, "printable characters on one line")
_FORMS: dict[str, _Form] = {
    **dict.fromkeys(
        ("ethereum", "bsc", "base", "polygon", "arbitrum", "optimism", "avalanche"),
        (_evm, "0x and 40 hex digits"),
    ),
    "solana": (_solana, "32 to 44 base58 characters (no 0, O, I or l)"),
    "ton": (_ton, "0: and 64 hex digits, or the 48-character form with its checksum intact"),
    "tron": (_tron, "T and 33 base58 characters, or 41 and 40 hex digits"),
    "sui": (_sui, "a coin type such as 0x2::sui::SUI"),
}
