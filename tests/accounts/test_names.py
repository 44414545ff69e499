import pytest

from accounts.names import is_well_formed, username_key


@pytest.mark.parametrize("name", ["ශ්\u200dරී", "علی\u200cرضا"])
def test_a_script_may_spell_with_joiners_but_they_make_no_second_name(name):
    assert is_well_formed(name)
    assert username_key(name) == username_key(name.replace("\u200c", "").replace("\u200d", ""))


@pytest.mark.parametrize("name", ["as\u200dha", "\u200cرضا", "رضا\u200c", "ر\u200c\u200cضا"])
def test_a_joiner_stands_only_between_two_letters_outside_ascii(name):
    assert not is_well_formed(name)
