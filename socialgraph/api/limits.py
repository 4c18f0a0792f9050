"""What one request, and one user, may ask. docs/api.md states each."""

BODY_BYTES = 2_000_000
NESTING = 8
# For all of a user's keys together.
REQUESTS_A_MINUTE = 1200
PAGE_SIZE = 200
WAIT_SECONDS = 10
# Of a web process's four threads. The others stay free for pages.
WAITING_AT_ONCE = 2
KEYS = 20
