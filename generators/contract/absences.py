"""The absences that several platforms have, so that one cause has one spelling."""

from generators.contract.generator import Absent

NO_SUCH_ACCOUNT = Absent("not_found", "no_such_account")
NO_SUCH_POST = Absent("not_found", "no_such_post")
SUSPENDED = Absent("suspended", "account_suspended")
