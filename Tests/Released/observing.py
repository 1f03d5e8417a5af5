"""What is read from an installation: once when it is recorded, and again by each later program."""

import hashlib

# Words for people may change from one release to the next, and these may not.
FACTS = {"id", "amount", "currency", "status", "note", "quantity", "iban", "stars"}


def digest(content):
    return hashlib.sha256(content).hexdigest()


def digests(files):
    return {name: digest(content) for name, content in sorted(files.items())}


def facts(value, path=""):
    """The facts in a JSON answer, each by its path."""
    if isinstance(value, dict | list):
        members = value.items() if isinstance(value, dict) else enumerate(value)
        return {name: fact for key, member in members for name, fact in facts(member, f"{path}/{key}").items()}
    return {path: value} if path.rpartition("/")[2] in FACTS and value is not None else {}


def answers(korzo, tokens, reads):
    """The facts of each read, by "LOGIN PATH"."""
    return {f"{login} {path}": facts(korzo.api("GET", path, tokens[login]).ok) for login, path in reads}


def stored_files(korzo, tokens, reads):
    """The digest of each file, by "LOGIN PATH"."""
    found = {}
    for login, path in reads:
        reply = korzo.api("GET", path, tokens[login])
        assert reply.status == 200, reply.text
        found[f"{login} {path}"] = digest(reply.body)
    return found
