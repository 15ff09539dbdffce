"""Pull requests as GitHub's GraphQL API holds them, and a mock of that API on loopback.

The mock runs each query against GitHub's published schema, so one that GitHub would refuse fails here too.
"""

import json
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import graphql

from support import fetched

OLD, HEAD = "a1" * 20, "b2" * 20
LARGEST_PAGE = 100


def at(hour, month=3):
    return f"2026-{month:02}-05T{hour:02}:30:00Z"


def review(who, state, commit=HEAD, hour=12, body="", **more):
    author = who and {"login": who}
    return {
        "author": author,
        "state": state,
        "commit": {"oid": commit},
        "submittedAt": at(hour),
        "body": body,
        **more,
    }


def pull(*reviews, number=7, month=3, **changes):
    """Its last commit is made at 10:30, and merged at 20:30. Nobody comments or reacts."""
    return {
        "number": number,
        "url": f"https://github.com/example/tool/pull/{number}",
        "title": f"Change {number}",
        "state": "MERGED",
        "author": {"login": "author"},
        "createdAt": at(1),
        "mergedAt": at(20, month),
        "updatedAt": at(21, month),
        "mergedBy": {"login": "maintainer"},
        "headRefOid": HEAD,
        "commits": [{"oid": HEAD, "committedDate": at(10)}],
        "reviews": list(reviews),
        "comments": [],
        "reactions": [],
    } | changes


@cache
def _schema():
    return graphql.build_schema(fetched("github.graphql").read_text(), assume_valid=True)


def _page(nodes, first=None, last=None, after=None, **others):
    assert 0 < (first or last) <= LARGEST_PAGE
    start = max(len(nodes) - last, 0) if last else int(after or 0)
    end = start + (first or last)
    info = {"hasNextPage": end < len(nodes), "endCursor": str(end)}
    return {"nodes": nodes[start:end], "totalCount": len(nodes), "pageInfo": info}


def _resolve(source, info, **arguments):
    value, kind = source.get(info.field_name), graphql.get_named_type(info.return_type).name
    if callable(value):
        return value(**arguments)
    if kind == "PullRequestCommitConnection":
        value = [{"commit": each} for each in value]
    if kind.endswith("Connection"):
        return _page(value or [], **arguments)
    # gh asks for more than these pull requests have.
    defaults = {"ID": "id", "CommentAuthorAssociation": "MEMBER", "Boolean": False, "String": "", "URI": ""}
    is_needed = value is None and graphql.is_non_null_type(info.return_type)
    return defaults.get(kind, at(1)) if is_needed else value


class GitHub:
    def __init__(self, pulls, is_private=False):
        self.pulls, self.is_private = {each["number"]: each for each in pulls}, is_private
        self.asked, self.pages = [], 0
        self.fails_at = None
        """The number of a pull request at which the rate limit is reached."""

    def _one(self, number):
        if number == self.fails_at:
            raise graphql.GraphQLError("API rate limit exceeded")
        if number not in self.pulls:
            raise graphql.GraphQLError(f"Could not resolve to a PullRequest with the number of {number}.")
        self.asked.append(number)
        return self.pulls[number]

    def _many(self, states, **arguments):
        self.pages += 1
        found = [each for each in self.pulls.values() if each["state"] in states]
        return _page(sorted(found, key=lambda each: each["updatedAt"], reverse=True), **arguments)

    def _repository(self, owner, name, **others):
        if (owner, name) != ("example", "tool"):
            raise graphql.GraphQLError(f"Could not resolve to a Repository with the name '{owner}/{name}'.")
        return {"isPrivate": self.is_private, "pullRequest": self._one, "pullRequests": self._many}

    def answer(self, request):
        return graphql.graphql_sync(
            _schema(),
            request["query"],
            {"repository": self._repository},
            variable_values=request.get("variables"),
            field_resolver=_resolve,
            type_resolver=lambda *_: "User",
        ).formatted


@contextmanager
def serving(github, monkeypatch, folder):
    """gh speaks plain HTTP to the host github.localhost. The mock is its proxy, so nothing goes elsewhere."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            body = json.dumps(github.answer(request)).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        proxy = f"http://127.0.0.1:{server.server_port}"
        variables = dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"), proxy)
        variables |= {"NO_PROXY": "", "no_proxy": "", "GH_HOST": "github.localhost", "GH_TOKEN": "test"}
        variables |= {"GH_CONFIG_DIR": str(folder), "GH_NO_UPDATE_NOTIFIER": "1", "GH_TELEMETRY": "false"}
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield github
        finally:
            server.shutdown()
