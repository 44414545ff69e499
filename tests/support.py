"""Helpers that tests of every app share."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import make_password
from django.db import connections
from rest_framework.test import APIClient

from accounts.models import User
from accounts.tokens import issue_token

_numbers = itertools.count(1)


class Api(APIClient):
    """Speaks JSON. A path with no leading slash is under /api/v1: `api.get("me")`."""

    def __init__(self, token=None, *, user=None, **defaults):
        super().__init__(**defaults)
        self.default_format = "json"
        self.token = token
        self.user = user
        if token:
            self.credentials(HTTP_AUTHORIZATION=f"Bearer {token}")

    def generic(self, method, path, *args, **kwargs):
        if not path.startswith(("/", "http")):
            path = f"/api/v1/{path}"
        return super().generic(method, path, *args, **kwargs)

    def twin(self):
        """Another client with the same token, for another thread."""
        return Api(self.token, user=self.user, **self.defaults)


def new_user(username=None, *, password=None, email="", email_verified=False, **fields):
    """Hashes nothing unless it is given a password."""
    user = User(password=make_password(password), **fields)
    user.set_username(username or f"player{next(_numbers)}")
    user.set_email(email)
    user.email_verified = email_verified
    user.save()
    return user


def signed_in(username=None, **details):
    """A client for a new user, who is its `user`."""
    user = new_user(username, **details)
    return Api(issue_token(user), user=user)


def ok(response):
    assert response.status_code in {200, 201}, response.content
    return response.json()


def refusal(response):
    """The (status, code) of a response, which must be a well-formed problem."""
    assert response["Content-Type"] == "application/problem+json", response.content
    problem = response.json()
    assert problem["status"] == response.status_code
    assert problem["title"]
    assert problem["detail"]
    assert ("errors" in problem) == (problem["code"] == "invalid")
    return response.status_code, problem["code"]


def wrong_fields(response):
    """The paths that an `invalid` response complains of."""
    assert refusal(response) == (400, "invalid")
    return set(response.json()["errors"])


def race(*calls):
    """Start the calls together, each on its own thread and connection; give their results.

    The test needs `django_db(transaction=True)`, so that the threads see its rows.
    """
    start = threading.Barrier(len(calls))

    def run(call):
        try:
            start.wait(timeout=10)
            return call()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
