"""An SMTP receiver on loopback, and what it was sent."""

import email
import email.policy
import re
from contextlib import contextmanager

from aiosmtpd.controller import Controller

from project.outbox.delivery import deliver_next
from tests.e2e.harness import free_port


class Mailbox:
    def __init__(self):
        self.port = free_port()
        self.messages = []
        self.refusal = None

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.messages.append(message)
        return "250 OK"

    def collect(self):
        """Do the outgoing worker's job, and give the messages that are new."""
        while deliver_next(outgoing=True):
            pass
        new, self.messages = self.messages, []
        return new

    def token(self):
        (message,) = self.collect()
        return token_in(message.get_content())


@contextmanager
def receiving():
    mailbox = Mailbox()
    receiver = Controller(mailbox, hostname="127.0.0.1", port=mailbox.port, server_hostname="test")
    receiver.start()
    try:
        yield mailbox
    finally:
        receiver.stop()


def token_in(text):
    return re.search(r"/#/(?:verify|reset)/([\w-]+)", text)[1]
