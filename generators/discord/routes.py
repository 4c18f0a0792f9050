from generators.routing import Route, Rules, Site, none_of

# Codes keep their case: a lower-cased one is another invite.
_CODE = rf"{none_of('invite')}(?P<key>[a-z0-9-]{{2,64}})"

RULES = Rules(
    sites=(
        Site(
            "discord.gg",
            (Route("discord_invite", rf"(?:/invite)?/{_CODE}", "https://discord.gg/AbC123x"),),
            home="discord.gg",
        ),
        Site(
            "discord.com discordapp.com ptb.discord.com canary.discord.com",
            (Route("discord_invite", rf"/invite/{_CODE}", "https://discord.com/invite/AbC123x"),),
            home="discord.com",
        ),
    ),
)
