ADDRESS = "0x" + "ab" * 20


def test_good_rows_go_in_and_a_bad_one_sets_the_status(cli, db):
    result = cli("import_tokens", "-", "--chain", "eth", input=f"address,x\n0x12,a\n{ADDRESS},acme\n")
    assert (result.returncode, result.stdout) == (
        1,
        "2 rows: 1 created, 0 updated, 0 unchanged, 1 refused.\n",
    )
    assert "line 2: '0x12' is not an address" in result.stderr
    assert db.tokens.find_one()["social_urls"][0]["url"] == "https://x.com/acme"


def test_importing_twice_changes_nothing(cli, db):
    lines = "".join(f"base 0x{number:040x} x.com/a{number}\n" for number in range(1100))
    cli("import_tokens", "-", input=lines)
    before = list(db.tokens.find())
    assert cli("import_tokens", "-", input=lines).returncode == 0
    assert len(before) == 1100 and list(db.tokens.find()) == before


def test_a_file_with_no_chain_names_the_option(cli):
    result = cli("import_tokens", "-", input=ADDRESS)
    assert result.returncode == 1 and "--chain" in result.stderr


def test_a_long_file_makes_none_of_its_undated_tokens_earlier_than_another(cli, db):
    cli("import_tokens", "-", input="".join(f"base 0x{number:040x} x.com/a\n" for number in range(2100)))
    assert (db.tokens.count_documents({}), len(db.tokens.distinct("started_at"))) == (2100, 1)
