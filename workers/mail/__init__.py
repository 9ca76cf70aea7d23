"""The sockets of mail: SMTP out, SMTP in, and IMAP."""
