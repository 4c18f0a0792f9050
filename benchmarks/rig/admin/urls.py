"""Each view shows the rows of ours, read through the ORM. A token's has who was first only with `?answer`."""

from collections import defaultdict
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import path, reverse
from django.utils.html import format_html_join

from benchmarks.rig.stock import CHAINS
from socialgraph.models.objects import MODEL_OF, StoredObject
from socialgraph.models.tie import Tie
from socialgraph.models.token import Token
from socialgraph.models.token_link import TokenLink
from socialgraph.paging import PAGE_SIZE


class ReadOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    list_per_page = PAGE_SIZE
    show_full_result_count = False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ChainFilter(admin.SimpleListFilter):
    """The default filter would read every token to find its choices."""

    title = parameter_name = "chain"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(chain, chain) for chain in sorted(set(CHAINS))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Token]) -> QuerySet[Token]:
        return queryset.filter(chain=self.value()) if self.value() else queryset


@admin.register(Token)
class TokenAdmin(ReadOnly):
    list_display = ("name", "symbol", "chain", "address", "statuses", "signals", "started_at")
    list_filter = ("tracking", ChainFilter)
    search_fields = ("^name", "^symbol", "=address")
    ordering = ("-started_at", "-id")
    fields = ("name", "symbol", "chain", "address", "launched_at", "first_seen_at", "signals", "listed_urls")

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return (*self.fields, "answer") if "answer" in request.GET else self.fields

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.get_fields(request)

    def answer(self, token: Token) -> str:
        """For each object: how many tokens listed it earlier, and which was first."""
        rows = []
        for tie in Tie.objects.filter(token_id=token.pk):
            earlier = Tie.objects.filter(
                object_id=tie.object_id, link_depth=0, started_at__lt=token.started_at
            )
            count = earlier.count()
            rows.append((count, Token.objects.get(pk=earlier[0].token_id).name if count else ""))
        return format_html_join("", "<p>{} {}</p>", rows)

    def statuses(self, token: Token) -> str:
        return ", ".join(f"{url.platform}: {url.status}" for url in token.social_urls)

    def listed_urls(self, token: Token) -> str:
        links = list(TokenLink.objects.filter(token_id=token.pk))
        ids = defaultdict(list)
        for link in links:
            ids[link.object].append(link.object_id)
        objects = {
            stored.pk: stored
            for kind, wanted in ids.items()
            for stored in MODEL_OF[kind]._default_manager.filter(pk__in=wanted)
        }
        urls = ((url.raw, url.status, url.cause, url.last_attempt_at) for url in token.social_urls)
        given = (
            (_address(link.object, link.object_id), objects[link.object_id].url, link.link_depth)
            for link in links
        )
        return format_html_join("", "<p>{} {} {} {}</p>", urls) + format_html_join(
            "", '<p><a href="{}">{}</a> {}</p>', given
        )


@admin.register(*MODEL_OF.values())
class ObjectAdmin(ReadOnly):
    readonly_fields = ("tokens",)

    def tokens(self, stored: StoredObject) -> str:
        # The index has them in order. Asked for one, the ORM would sort them all in memory.
        ties = list(Tie.objects.filter(object_id=stored.pk)[:PAGE_SIZE])
        tokens = Token.objects.defer("social_urls").in_bulk([tie.token_id for tie in ties])
        rows = (
            (_address("token", tie.token_id), tokens[tie.token_id].name, tie.started_at, tie.link_depth)
            for tie in ties
        )
        return format_html_join("", '<p><a href="{}">{}</a> {} {}</p>', rows)


def _address(model: str, id: object) -> str:
    return reverse(f"admin:socialgraph_{model}_change", args=[id])


urlpatterns = [path("admin/", admin.site.urls)]
