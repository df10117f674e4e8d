"""The pages of a house's rules: their form and sheet, their search in a log, and their worth."""

import pickle
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

from flask import Blueprint, abort, redirect, request, url_for
from marshmallow import ValidationError
from msgspec.structs import replace
from werkzeug import Response

from russian_poker.documents.problems import Problem
from russian_poker.game.ruleset import Ruleset
from russian_poker.i18n.formatter import Formatter
from russian_poker.i18n.message import Message, say, say_as
from russian_poker.rows.amounts import read_amount
from russian_poker.rulebook import RulebookError
from russian_poker.rules_sheet.html import sheet_html
from russian_poker.schemas.money import StakeField
from russian_poker_backoffice.desk import rules_form, rules_names
from russian_poker_backoffice.desk.audits import Audit
from russian_poker_backoffice.desk.folder import save
from russian_poker_backoffice.desk.jobs import OUTPUT, Job
from russian_poker_backoffice.desk.pages import current_folder, current_language, paper, render
from russian_poker_backoffice.desk.review import Review
from russian_poker_backoffice.desk.rules_form import CONTROLS, Draft, Typed, offers_of, typed_of
from russian_poker_backoffice.fit.output import Fit, evidence_for, why_held_back
from russian_poker_backoffice.logs.profile import Profile, profile_toml

blueprint = Blueprint("rules", __name__, url_prefix="/rules")

_FIT = "russian_poker_backoffice.fit.command:fit"
_EDGE = "russian_poker_backoffice.edge.command:edge"
_PROFILE, _FOUND = "profile.toml", "found.pickle"
_UNNAMED = say_as("a name for rules that have none, in one word", "draft")


class _Run:
    """A command that is run in a temporary folder, and the one file of its that is kept."""

    def __init__(self) -> None:
        self._scratch = TemporaryDirectory(ignore_cleanup_errors=True)
        self.path = Path(self._scratch.name)
        self.output = b""

    def start(self, command: str, arguments: Sequence[str], kept: str, **options: Any) -> None:
        def end(job: Job) -> None:
            with self._scratch:
                if not job.was_stopped and (self.path / kept).exists():
                    self.output = (self.path / kept).read_bytes()

        self.job = Job(command, arguments, self.path, end, **options)


@dataclass
class _Work:
    """What is under way on a ruleset. It outlasts a tab, and is in no file until it is saved."""

    typed: Typed | None = None
    audit: str = ""  # The one that led here, or was last searched.
    runs: dict[str, _Run] = field(default_factory=dict)  # The latest of each page.
    searched: str = ""  # The export's name.
    stakes: Mapping[str, str] = field(default_factory=dict)
    valued: str = ""  # The rules' digest.

    def replace_run(self, page: str, run: _Run) -> None:
        if before := self.runs.get(page):
            before.job.stop()
        self.runs[page] = run


_work: dict[str, _Work] = {}  # By the name of the ruleset that was opened.
_saving = Lock()  # Two tabs may press at once.


@blueprint.app_errorhandler(RulebookError)
def _wrong_file_page(error: RulebookError) -> tuple[str, int]:
    why = say("A file of rules is wrong. Mend it, or remove it. {why}", why=error.message)
    return render("error.html", why=why, back=request.referrer), 500


@blueprint.get("/")
def home() -> str:
    unsaved = [name for name, work in _work.items() if work.typed]
    return render("rules.html", rulebook=current_folder().rulebook(), unsaved=unsaved)


@blueprint.get("/<name>/")
def edit(name: str, why_unsaved: Message | None = None) -> str:
    draft, work = _open(name)
    if (draft.name or "not_saved" in request.args) and (why := draft.name_mistake()):
        draft.mistakes["name"] = why
    audit = Audit.named(current_folder(), work.audit)
    return _render("rules_form.html", draft, audit=audit, why_unsaved=why_unsaved)


@blueprint.post("/<name>/")
def change(name: str) -> Response | tuple[str, int]:
    """Keeps what was typed, and then does what the button says."""
    with _saving:
        draft, work = _open(name)
        action = request.form.get("action")
        if action == "discard":
            work.typed = None
            return _to(".edit", name)
        draft = _keep(draft, work, {each: request.form.get(each, "").strip() for each in CONTROLS})
        if action == "find" or (action == "worth" and draft.ruleset):
            return _to(f".{action}", name)
        if action != "save":
            return _to(".edit", name)
        if draft.mistakes or draft.name_mistake():
            return _to(".edit", name, not_saved="")
        try:
            if draft.is_changed:
                draft.save()
        except RulebookError as error:
            why = say(
                "These changes would spoil rules that build on them. {why}", why=error.message
            )
            return edit(name, why), 422
        work.typed = None
        _work.setdefault(draft.name, _Work()).audit = work.audit
    return _to(".edit", draft.name, saved="")


@blueprint.get("/<name>/sheet")
def sheet(name: str) -> Response:
    draft, _ = _open(name)
    if not draft.ruleset:
        return _framed(render("rules_no_sheet.html"))
    return _framed(sheet_html(_as_shown(draft), current_language()))


@blueprint.get("/<name>/find")
def find(name: str) -> str:
    draft, work = _open(name)
    run = work.runs.get("find")
    fit: Fit | None = pickle.loads(run.output) if run and run.output else None
    return _render(
        "rules_find.html",
        draft,
        work=work,
        run=run,
        fit=fit,
        offers=[*offers_of(fit.findings, draft.typed)] if fit else [],
        audits=Audit.all(current_folder()),
    )


@blueprint.post("/<name>/find")
def start_finding(name: str) -> Response:
    _, work = _open(name)
    folder = current_folder()
    audit = Audit.named(folder, request.form["audit"]) or abort(404)
    run = _Run()
    save(run.path / _PROFILE, profile_toml(_profile_to_search(audit, name)))
    arguments = [str(audit.export), "--profile", _PROFILE, "--from", name]
    arguments += ["--rulesets", str(folder.rulesets)]
    run.start(_FIT, arguments, _FOUND, on_result=_write_found)
    work.replace_run("find", run)
    work.audit, work.searched = audit.name, audit.export.name
    return _to(".find", name)


@blueprint.post("/<name>/take")
def take(name: str) -> Response:
    """Puts the offers that were ticked into the form."""
    draft, work = _open(name)
    _keep(draft, work, {each: request.form.get(each, draft.typed[each]) for each in CONTROLS})
    return _to(".edit", name)


@blueprint.get("/<name>/worth")
def worth(name: str, mistakes: Mapping[str, Message] = {}) -> str:
    draft, work = _open(name)
    run = work.runs.get("worth")
    return _render("rules_worth.html", draft, work=work, run=run, mistakes=mistakes)


@blueprint.post("/<name>/worth")
def start_valuing(name: str) -> Response | tuple[str, int]:
    draft, work = _open(name)
    work.stakes = {each: request.form.get(each, "").strip() for each in ("ante", "max-payout")}
    if not draft.ruleset:
        return _to(".edit", name)
    if mistakes := _mistakes_in(work.stakes):
        return worth(name, mistakes), 422
    run, shown = _Run(), _as_shown(draft)
    if draft.is_changed:
        draft.write_with_others(run.path, shown.name)
    folder = run.path if draft.is_changed else current_folder().rulesets
    arguments = [shown.name, "--rulesets", str(folder), "--format", "html"]
    arguments += [f"--{option}={text}" for option, text in work.stakes.items() if text]
    run.start(_EDGE, [*arguments, "--lang", current_language()], OUTPUT)
    work.replace_run("worth", run)
    work.valued = shown.digest
    return _to(".worth", name)


@blueprint.get("/<name>/answer")
def answer(name: str) -> Response:
    run = _open(name)[1].runs.get("worth")
    return _framed(run.output if run and run.output else abort(404))


@blueprint.post("/<name>/<any(find, worth):page>/stop")
def stop(name: str, page: str) -> Response:
    if run := _open(name)[1].runs.get(page):
        run.job.stop()
    return _to(f".{page}", name)


def _open(name: str) -> tuple[Draft, _Work]:
    folder = current_folder()
    opened = folder.rulebook().get(name) or abort(404)
    work = _work.setdefault(name, _Work())
    work.audit = request.args.get("audit", work.audit)
    return Draft(folder, opened, work.typed or typed_of(opened)), work


def _keep(before: Draft, work: _Work, typed: Typed) -> Draft:
    draft = Draft(current_folder(), before.opened, typed)
    work.typed = typed if draft.is_changed else None
    return draft


def _as_shown(draft: Draft) -> Ruleset:
    """Returns the form's rules, under a name that is never that of other rules."""
    assert draft.ruleset
    if not draft.is_changed:
        return draft.opened
    if draft.name_mistake():
        return replace(draft.ruleset, name=Formatter.of(current_language())(_UNNAMED))
    return draft.ruleset


def _profile_to_search(audit: Audit, ruleset: str) -> Profile:
    """Returns the profile that the audit's form shows, with this ruleset where it is sought.

    Rules that some tables have as their own are sought there, and any others at the rest.
    """
    profile = audit.profile()
    if audit.is_draft:
        with suppress(Problem):  # The search meets it again.
            rulebook = current_folder().rulebook()
            profile = Review(audit.export, profile, rulebook, suggests=True).profile
    if any(fields.get("ruleset") == ruleset for _, fields in profile.supplied()):
        return profile
    return replace(profile, set={**profile.set, "ruleset": ruleset})


def _mistakes_in(stakes: Mapping[str, str]) -> dict[str, Message]:
    mistakes = {}
    if stakes["max-payout"] and not stakes["ante"]:
        mistakes["ante"] = say("What a maximum payout is worth depends on the ante. Give both.")
    for option, text in stakes.items():
        try:
            if text:
                StakeField().read(read_amount(None, text))
        except ValidationError:
            mistakes[option] = say("Type an amount above zero, such as 1500 or 12.50.")
    return mistakes


def _write_found(fit: Fit) -> None:
    Path(_FOUND).write_bytes(pickle.dumps(fit))


def _to(endpoint: str, name: str, **query: Any) -> Response:
    return redirect(url_for(endpoint, name=name, **query), 303)


def _framed(page: str | bytes) -> Response:
    return paper(Response(page, mimetype="text/html"))


def _render(template: str, draft: Draft, **values: object) -> str:
    return render(template, **_TEMPLATE_HELPERS, draft=draft, name=draft.opened.name, **values)


_TEMPLATE_HELPERS = {
    "form": rules_form,
    "names": rules_names,
    "evidence_for": evidence_for,
    "why_held_back": why_held_back,
}
