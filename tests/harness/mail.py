"""A real SMTP server on loopback, aiosmtpd, which can want encryption and a login, refuse, and hang."""

import asyncio
import threading
from email import message_from_bytes, policy

from aiosmtpd.smtp import SMTP, AuthResult


class Conversation(SMTP):
    async def _handle_client(self):
        server = self.event_handler
        server.was_called.set()
        server.connections += 1
        if server.hangs:
            await asyncio.sleep(60)
        elif server.greeting:
            await self.push(server.greeting)
            self.transport.close()
        else:
            await super()._handle_client()


class MailServer:
    def __init__(self, *, starttls=None, ssl=None, login=None):
        """`starttls` and `ssl` take a context with the server's certificate, and `login` a name and a password."""
        self.starttls, self.ssl, self.login = starttls, ssl, login
        self.received = []  # The envelope's recipients, and the message.
        self.offered = []  # Every text, as it came, even if it was then refused.
        self.greeted_as = []
        self.connections = 0
        self.was_called = threading.Event()
        self.hangs = False
        self.greeting = None  # A refusal to say in place of the usual one.
        self.answers = {}  # To RCPT TO, by address.
        self.refusal = None  # The command, and the answer to it once `quota` letters have come.
        self.quota = 0
        self.most_on_a_connection = None
        self.cuts_off = set()  # For these addresses, the connection is dropped in place of an answer to the text.

    def conversation(self):
        return Conversation(
            self,
            hostname="mail.test",
            loop=self.loop,
            tls_context=self.starttls,
            require_starttls=bool(self.starttls),
            authenticator=self.check_login,
            auth_require_tls=bool(self.starttls),
        )

    def check_login(self, server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login.decode(), given.password.decode()) == self.login, handled=False)

    def refusal_of(self, command):
        if self.refusal and self.refusal[0] == command and len(self.received) >= self.quota:
            return self.refusal[1]
        return None

    async def handle_MAIL(self, server, session, envelope, address, options):
        self.greeted_as.append(session.host_name)
        session.letters = getattr(session, "letters", 0) + 1
        if self.login and not session.authenticated:
            return "530 5.7.0 Authentication required"
        if self.most_on_a_connection and session.letters > self.most_on_a_connection:
            return "421 4.7.0 Closing the connection"
        if refusal := self.refusal_of("MAIL"):
            return refusal
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if refusal := self.answers.get(address) or self.refusal_of("RCPT"):
            return refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.offered.append(envelope.content)
        if self.cuts_off & set(envelope.rcpt_tos):
            server.transport.abort()
            return "421 Gone"
        if refusal := self.refusal_of("DATA"):
            return refusal
        self.received.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)))
        return "250 OK"

    async def serve(self, is_listening):
        self.loop, self.closing = asyncio.get_running_loop(), asyncio.Event()
        async with await self.loop.create_server(self.conversation, "127.0.0.1", 0, ssl=self.ssl) as listener:
            self.port = listener.sockets[0].getsockname()[1]
            is_listening.set()
            await self.closing.wait()

    def __enter__(self):
        is_listening = threading.Event()
        threading.Thread(target=asyncio.run, args=[self.serve(is_listening)], daemon=True).start()
        assert is_listening.wait(30)
        return self

    def __exit__(self, *error):
        self.loop.call_soon_threadsafe(self.closing.set)

    @property
    def url(self):
        return f"smtp://127.0.0.1:{self.port}?from=club@example.org"

    def texts_to(self, address):
        return [message.get_content() for recipients, message in self.received if recipients == [address]]
