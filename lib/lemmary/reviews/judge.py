"""Ask a model to review a proof. Only `lemmary review judge` imports this."""

import re
from collections.abc import Iterator
from importlib.resources import files
from multiprocessing.pool import ThreadPool
from typing import Any, Literal

import msgspec
import openai
from msgspec import Struct

from lemmary.model.diagnostic import Refusal
from lemmary.model.item import Item
from lemmary.model.review import Objection, Review
from lemmary.reviews.dossier import dossier
from lemmary.reviews.ledger import Ledger, place, places
from lemmary.reviews.records import one_line

INSTRUCTIONS = files("lemmary.reviews").joinpath("instructions.md").read_text("utf-8")
MOST_OBJECTIONS = 50
LONGEST_OBJECTION = 2000
# Local servers take any key, and people give them one such as `x`, which is no secret.
SHORTEST_SECRET = 8
_RELEASE = re.compile(r"(?:[-@](?:latest|\d{4}-\d\d-\d\d|\d{8})|:.*|\.gguf)$")
_FENCED = re.compile(r"```(?:json)?\n(.*)\n```", re.DOTALL)


class Unavailable(Exception):
    """The server cannot judge any item, so the run ends."""


class _Answer(Struct):
    objections: list[Objection]
    verdict: Literal["pass", "fail"]


class _Message(Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(Struct):
    message: _Message
    finish_reason: str | None = None


class _Completion(Struct):
    """What we rely on in a reply. The client itself validates none of it."""

    choices: list[_Choice]
    model: str | None = None


def wrote(model: str, item: Item) -> bool:
    """Whether this is the item's author, under any provider's prefix or release date."""
    authors = re.split(r"[+,;]| and ", item.provenance.model)
    return _family(model) in {_family(author) for author in authors if author.strip()}


def _family(model: str) -> str:
    name = _RELEASE.sub("", model.strip().lower().rpartition("/")[2])
    return re.sub(r"[\W_]", "", name)


def has_judged(ledger: Ledger, id: str, model: str) -> bool:
    return any(
        s.state in ("current", "overruled") and (s.review.kind, s.review.by) == ("judge", model)
        for s in ledger.standings(id)
    )


class Judge:
    def __init__(self, model: str) -> None:
        self.model = model
        try:
            self._client = openai.OpenAI()
        except openai.OpenAIError:
            raise Unavailable("Set OPENAI_API_KEY. A local server takes any value.") from None
        if not re.fullmatch(r"[!-~]+", self._client.api_key):
            raise Unavailable(
                "OPENAI_API_KEY is empty, or holds a space or another stray character."
            )

    def review_all(
        self, ledger: Ledger, ids: list[str], jobs: int
    ) -> Iterator[tuple[str, Review | Refusal]]:
        """Each verdict is on disk before it is yielded, so an interrupted run loses none."""

        def attempt(id: str) -> tuple[str, Review | Refusal | Unavailable]:
            try:
                text = dossier(ledger.library, ledger.graph, id)
                return id, self.review(ledger.library.items[id], text)
            except (Refusal, Unavailable) as error:
                return id, error

        # This pool's threads are daemons: Ctrl-C does not wait for a slow reply.
        with ThreadPool(jobs) as pool:
            for id, outcome in pool.imap_unordered(attempt, ids):
                if isinstance(outcome, Unavailable):
                    raise outcome
                if isinstance(outcome, Review):
                    ledger.record(id, outcome)
                yield id, outcome

    def review(self, item: Item, text: str) -> Review:
        """Raises Refusal for a reply that is no whole, consistent verdict."""
        completion = self._ask(text, ["item", *places(item)])
        served = completion.model or self.model
        if wrote(served, item):
            raise Refusal("judge", "The server answered with the model that wrote the item.")
        answer = self._answer(completion)
        objections = [
            Objection(place(item, self._hide(objection.at)), self._hide(objection.text))
            for objection in answer.objections
        ]
        # A server with one model answers to any name, and may give a file's path as the real one.
        served = self._hide(re.split(r"[/\\]", served)[-1])[:100]
        note = "" if _family(served) == _family(self.model) else f"The server ran {served}."
        return Review("judge", not objections, self.model, "", tuple(objections), note)

    def _ask(self, text: str, known: list[str]) -> _Completion:
        try:
            reply = self._client.chat.completions.with_raw_response.create(
                model=self.model,
                messages=[
                    {"role": "system", "content": INSTRUCTIONS},
                    {"role": "user", "content": text},
                ],
                response_format={
                    "type": "json_schema",
                    "json_schema": {"name": "review", "strict": True, "schema": _schema(known)},
                },
            )
            return msgspec.json.decode(reply.content, type=_Completion)
        except (msgspec.DecodeError, RecursionError):
            raise Refusal("judge", "The server's reply is no chat completion.") from None
        except openai.APITimeoutError:
            raise Refusal("judge", "The server did not answer in time.") from None
        except openai.APIConnectionError:
            raise Unavailable("The server cannot be reached. Check OPENAI_BASE_URL.") from None
        except (openai.AuthenticationError, openai.PermissionDeniedError) as error:
            # The body of such a reply tends to quote part of the key.
            raise Unavailable(f"The server refused OPENAI_API_KEY ({error.status_code}).") from None
        except openai.APIStatusError as error:
            message = (
                f"The server answered {error.status_code}: {self._hide(str(error.body))[:300]}"
            )
            if error.status_code in (404, 429):
                raise Unavailable(message) from None
            raise Refusal("judge", message) from None

    def _answer(self, completion: _Completion) -> _Answer:
        if not completion.choices:
            raise Refusal("judge", "The reply is empty.")
        choice = completion.choices[0]
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise Refusal("judge", "The model declined to answer.")
        if choice.finish_reason != "stop":
            raise Refusal("judge", "The reply was cut off.")
        content = (choice.message.content or "").strip()
        try:
            fenced = _FENCED.fullmatch(content)
            answer = msgspec.json.decode(fenced[1] if fenced else content, type=_Answer)
        except (msgspec.DecodeError, RecursionError) as error:
            message = f"The reply is no verdict: {self._hide(str(error))[:200]}."
            raise Refusal("judge", message) from None
        if (answer.verdict == "pass") == bool(answer.objections):
            raise Refusal("judge", "The reply's verdict and its objections disagree.")
        lengths = [len(one_line(objection.text)) for objection in answer.objections]
        if len(lengths) > MOST_OBJECTIONS or not all(0 < n <= LONGEST_OBJECTION for n in lengths):
            raise Refusal("judge", "The reply's objections are empty, too long or too many.")
        return answer

    def _hide(self, text: str) -> str:
        """The server's words, without the key."""
        key = self._client.api_key
        return one_line(text.replace(key, "[key]") if len(key) >= SHORTEST_SECRET else text)


def _schema(known: list[str]) -> dict[str, Any]:
    def closed(**properties: Any) -> dict[str, Any]:
        return {
            "type": "object",
            "properties": properties,
            "required": list(properties),
            "additionalProperties": False,
        }

    objection = closed(at={"type": "string", "enum": known}, text={"type": "string"})
    # Objections come first, so that the verdict is written in view of them.
    return closed(
        objections={"type": "array", "items": objection},
        verdict={"type": "string", "enum": ["pass", "fail"]},
    )
