import pytest
from django.db import IntegrityError, transaction

from project.audit.log import Capacity, entries_on, record

pytestmark = pytest.mark.django_db


def test_an_entry_can_be_neither_changed_nor_deleted():
    subject = {"subject_kind": "match", "subject_id": "m"}
    record(actor_id=None, capacity=Capacity.STAFF, action="abort", reason="Stuck", **subject)
    entries = entries_on(**subject)
    for change in (lambda: entries.update(reason="None"), entries.delete):
        with pytest.raises(IntegrityError, match="only grows"), transaction.atomic():
            change()
    assert entries.get().reason == "Stuck"
