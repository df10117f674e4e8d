"""These checks generate clients from openapi.yaml, as integrators do, and run them on gunicorn."""

import secrets

import pytest

from tests.support.service import serving


@pytest.fixture(scope="session")
def key():
    return secrets.token_hex(16)


@pytest.fixture(scope="session")
def service(key):
    with serving(API_KEYS=key) as running:
        yield running
