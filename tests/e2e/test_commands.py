"""Commands with no server running, and what `serve` says when it cannot start."""

import socket

import pytest

from tests.e2e.harness import free_port, manage


def refusal(tmp_path, **variables):
    done = manage("serve", **{"DATA_DIR": tmp_path, "PORT": free_port(), **variables})
    assert (done.returncode, done.stdout) == (1, "")
    (line,) = done.stderr.splitlines()
    return line


def test_a_taken_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]

        assert f"Port {port} is already in use" in refusal(tmp_path, PORT=port)


def test_an_unusable_folder_gets_one_line(tmp_path):
    file = tmp_path / "file"
    file.touch()

    assert f"Cannot use {file} as DATA_DIR: Not a directory" in refusal(tmp_path, DATA_DIR=file)


def test_a_malformed_variable_gets_one_line(tmp_path):
    assert "PORT must be a whole number" in refusal(tmp_path, PORT="eighty")


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("DATABASE_URL", "postgresql://asha:hunter2@127.0.0.1:{}/rummy"),
        ("BROKER_URL", "redis://:hunter2@127.0.0.1:{}/0"),
    ],
)
def test_a_server_that_is_down_gets_one_line_without_the_password(tmp_path, name, url):
    line = refusal(tmp_path, **{name: url.format(free_port())})

    assert f"Cannot connect to {name}" in line
    assert "hunter2" not in line


def test_a_command_that_needs_no_database_leaves_no_trace(tmp_path):
    done = manage("makemigrations", "--check", "--dry-run", DATA_DIR=tmp_path / "data")

    assert (done.returncode, done.stderr) == (0, "")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_a_command_makes_and_runs_the_embedded_database_while_it_lasts(tmp_path):
    done = manage("showmigrations", "launcher", DATA_DIR=tmp_path)

    assert "[X] 0001" in done.stdout
    assert done.stderr.startswith("Making a new database")
    assert not (tmp_path / "postgres" / "postmaster.pid").exists()
