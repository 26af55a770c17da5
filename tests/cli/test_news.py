"""Only news blocks: a released fault stops nobody, and hides no break."""

from support import field, record


def test_file_with_an_undefined_type_may_move(plain):
    plain.commit({"a/User.avsc": record("User", field("money", "jar.Money"))})
    plain.git("mv", "a", "b")
    result = plain.json("check")
    assert (result.status, result.rules) == (0, ["undefined-type"])
