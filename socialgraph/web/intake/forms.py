from django import forms

from socialgraph.intake.checking import MAX_CHAIN, BadToken, checked_token
from socialgraph.intake.listing import NewToken
from socialgraph.intake.times import DAY_FIRST, MONTH_FIRST
from socialgraph.intake.uploads import MAX_UPLOAD
from socialgraph.web.forms import Styled

ENCODINGS = [
    ("utf-8", "Unicode"),
    ("cp1252", "Western European (Windows)"),
    ("cp949", "Korean (Windows)"),
    ("gb18030", "Chinese, simplified"),
    ("cp932", "Japanese (Windows)"),
    ("cp1251", "Cyrillic (Windows)"),
    ("mac-roman", "Western European (Mac)"),
]
DATE_ORDERS = [("", "As other dates show"), (DAY_FIRST, "1 February"), (MONTH_FIRST, "2 January")]


def _chain_input() -> forms.TextInput:
    return forms.TextInput({"list": "chains", "autocomplete": "off"})


class FileForm(Styled, forms.Form):
    file = forms.FileField(
        help_text=f"CSV, Excel, JSON, JSON Lines or a plain list, up to {MAX_UPLOAD // 10**6:,} MB."
    )


class ReadingForm(Styled, forms.Form):
    chain = forms.CharField(
        required=False, max_length=MAX_CHAIN, widget=_chain_input(), label="Chain of rows that name none"
    )
    encoding = forms.ChoiceField(choices=ENCODINGS, required=False, label="Text encoding")
    date_order = forms.ChoiceField(choices=DATE_ORDERS, required=False, label="01/02/2024 is")

    def choices(self) -> tuple[str, str, str]:
        given = self.cleaned_data if self.is_valid() else {}
        return given.get("chain", ""), given.get("encoding") or "utf-8", given.get("date_order", "")


class TokenForm(Styled, forms.Form):
    chain = forms.CharField(widget=_chain_input())
    address = forms.CharField()
    name = forms.CharField(required=False, label="Name (optional)")
    symbol = forms.CharField(required=False, label="Symbol (optional)")
    launched_at = forms.CharField(
        required=False, label="Launch time (optional)", help_text="Such as 2024-11-23 13:09, in UTC."
    )
    urls = forms.CharField(
        required=False, strip=False, label="URLs", widget=forms.Textarea({"rows": 4}), help_text="One a line."
    )
    token: NewToken

    def clean(self) -> None:
        if not self.errors:
            urls = self.cleaned_data["urls"].replace("\r\n", "\n").split("\n")
            try:
                self.token = checked_token(**self.cleaned_data | {"urls": urls})
            except BadToken as error:
                self.refuse(str(error))

    def refuse(self, reason: str) -> None:
        self.add_error(None, f"Not added: {reason}.")
