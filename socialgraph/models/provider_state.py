"""What all processes must agree on about a provider."""

from django.db import models

from socialgraph.models.parts import DocumentField, MongoIndex


class ProviderState(models.Model):
    # The provider's name.
    id = models.TextField(primary_key=True)
    # {reason, since, until}, with times in epoch seconds: `generators.transport.gate.Pause`.
    pause = DocumentField(null=True)
    # Dollars a day. Null means the default.
    budget = models.FloatField(null=True)
    last_success_at = models.DateTimeField(null=True)
    last_failure_at = models.DateTimeField(null=True)
    last_failure = models.TextField(null=True)

    class Meta:
        db_table = "provider_states"


class ProviderDay(models.Model):
    # `provider/day`
    id = models.TextField(primary_key=True)
    provider = models.TextField()
    # The UTC date, as 2027-01-31.
    day = models.TextField()
    calls = models.IntegerField(default=0)
    # Reserved before each call.
    credits = models.IntegerField(default=0)
    # The budget, in dollars, under which a call was last refused. The day is spent unless it has been raised.
    refused_under = models.FloatField(null=True)

    class Meta:
        db_table = "provider_days"
        indexes = [MongoIndex("day", name="provider_day")]
