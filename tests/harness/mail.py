"""A real SMTP server on loopback, which can also refuse or hang."""

import socketserver
import threading
from email import message_from_bytes, policy


class Conversation(socketserver.StreamRequestHandler):
    def say(self, line):
        self.wfile.write(f"{line}\r\n".encode())

    def handle(self):
        server, recipients = self.server, []
        server.was_called.set()
        if server.hangs:
            server.closing.wait(60)
            return
        self.say(server.greeting)
        for line in self.rfile:
            command, _colon, rest = line.decode().strip().partition(":")
            if command.upper() == "QUIT":
                self.say("221 Bye")
                return
            if command.upper() == "MAIL FROM":
                recipients = []
            if command.upper() == "RCPT TO":
                recipients.append(rest.strip("<>"))
                self.say(server.answers.get(recipients[-1], "250 OK"))
            elif command.upper() == "DATA":
                self.say("354 Go on")
                text = b""
                while (line := self.rfile.readline()) != b".\r\n":
                    if not line:
                        return  # The sender has died.
                    text += line.removeprefix(b".")
                server.received.append((recipients, message_from_bytes(text, policy=policy.default)))
                self.say("250 OK")
            else:
                self.say("250 OK")


class MailServer(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Conversation)
        self.port = self.server_address[1]
        self.received = []  # The envelope's recipients, and the message.
        self.greeting, self.answers, self.hangs = "220 Ready", {}, False
        self.was_called, self.closing = threading.Event(), threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def texts_to(self, address):
        return [message.get_content() for recipients, message in self.received if recipients == [address]]
