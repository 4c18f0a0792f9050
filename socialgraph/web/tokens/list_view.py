from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from socialgraph.models.token import Token
from socialgraph.mongo import rows


def token_list(request: HttpRequest) -> HttpResponse:
    return render(
        request, "tokens/list.html", {"tokens": list(rows(Token).find(sort=[("_id", -1)], limit=50))}
    )
