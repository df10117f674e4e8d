"""The pages of an audit, from the upload of its export to the download of its papers."""

from collections import defaultdict
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from shutil import disk_usage
from threading import Lock
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Blueprint, abort, redirect, request, send_file, url_for
from msgspec.structs import replace
from werkzeug import Response

from russian_poker.documents.problems import INVALID, Problem
from russian_poker.game.cards import CardList
from russian_poker.game.names import ACTION_NAMES
from russian_poker.i18n.message import Quoted, say
from russian_poker.rendering.formatters import in_measure
from russian_poker.rows.fields import name_key
from russian_poker_backoffice.audit.report.names import KINDS
from russian_poker_backoffice.desk import names, profile_form
from russian_poker_backoffice.desk.audits import REPORT, WORKBOOK, Audit
from russian_poker_backoffice.desk.folder import safe_name
from russian_poker_backoffice.desk.outcome import Notice
from russian_poker_backoffice.desk.pages import current_folder, current_language, paper, render
from russian_poker_backoffice.desk.review import Review, fitting_profiles
from russian_poker_backoffice.logs.profile import Profile, profile_toml, read_profile
from russian_poker_backoffice.logs.refusals import Cure
from russian_poker_backoffice.logs.spreadsheets.header import is_a_letter

blueprint = Blueprint("audits", __name__)

_ENCODINGS = "cp1251", "utf-8", "utf-16-le", "cp866", "koi8-r", "cp1252"
_PLACES = {Cure.SUPPLY: "rules", Cure.SIGNS: "signs", Cure.SKIP: "skip"}
_LITTLE_ROOM = 50 * 2**20
_changing = Lock()  # Two tabs may press at once.


@blueprint.get("/")
def home(refused: str = "", notices: Sequence[Notice] = ()) -> str:
    return render("home.html", audits=Audit.all(current_folder()), refused=refused, notices=notices)


@blueprint.post("/")
def upload() -> Response | tuple[str, int]:
    """Starts an audit. It is run at once if just one saved profile reads it with no doubts."""
    folder, file = current_folder(), request.files["export"]
    with _changing:
        audit = Audit.create(folder, file.filename or "", file.stream)
        if earlier := audit.earlier_audit():  # Its debts must not be paid twice.
            audit.discard()
            return redirect(url_for(".show", name=earlier.name, again=""), 303)
        fitting = fitting_profiles(audit.export, folder.saved_profiles())
        new = audit.profile_name, Profile(lang=current_language())
        name, profile = next(iter(fitting.items()), new)
        # Sheets are often named for their months, so last month's choice is asked again.
        is_certain, profile = len(fitting) == 1 and not profile.sheet, replace(profile, sheet=())
        audit.save_profile(profile, name)
        review, notices = _reviewed(audit, profile)
        if not review and not any(notice.cure is Cure.ENCODING for notice in notices):
            audit.discard()
            return home(audit.export.name, notices), 422
        if is_certain and review and review.can_run and not notices:
            audit.run()
    return _to(audit)


@blueprint.get("/audits/<name>/")
def show(name: str) -> str:
    audit = _audit(name)
    if audit.is_draft:
        return _form(audit, audit.profile(), suggests=True)
    outcome = audit.outcome()
    new_tables = profile_form.new_tables(outcome.tables, audit.profile()) if outcome else ()
    return render("audit.html", audit=audit, outcome=outcome, new_tables=new_tables)


@blueprint.post("/audits/<name>/")
def change(name: str) -> Response | tuple[str, int]:
    """Saves the form, and runs the audit if that is asked and nothing stands in its way."""
    with _changing:
        audit, action = _audit(name), request.form["action"]
        if not audit.is_draft:
            return _to(audit)
        typed = profile_form.profile_from(request.form, audit.profile())
        try:
            profile = read_profile(BytesIO(profile_toml(typed).encode()))
            audit.save_profile(profile, _profile_name(audit))
        except Problem as problem:
            return _form(audit, typed, unsaved=Notice.each_of(problem)), 422
        if action == "save":
            return Response(status=204)
        if action in ("run", "run_anyway"):
            review, notices = _reviewed(audit, profile)
            if review and review.can_run and (action == "run_anyway" or not notices):
                audit.run()
            else:
                return redirect(url_for(".show", name=name, not_started=""), 303)
    return _to(audit)


@blueprint.post("/audits/<name>/profile")
def use_profile(name: str) -> Response:
    """Starts a draft afresh, from a saved profile or from none."""
    with _changing:
        audit, chosen = _audit(name), request.form["profile"]
        if audit.is_draft:
            if profile := current_folder().saved_profiles().get(chosen):
                audit.save_profile(replace(profile, sheet=()), chosen)
            else:
                empty = Profile(lang=current_language(), encoding=audit.profile().encoding)
                audit.save_profile(empty, Audit.new_profile_name(current_folder(), audit.export))
    return _to(audit)


@blueprint.post("/audits/<name>/stop")
def stop(name: str) -> Response:
    audit = _audit(name)
    if job := audit.job:
        job.stop()
    return _to(audit)


@blueprint.post("/audits/<name>/copy")
def copy(name: str) -> Response:
    with _changing:
        audit = _audit(name)
        return _to(audit.copy() if audit.outcome() else audit)


@blueprint.post("/audits/<name>/discard")
def discard(name: str) -> Response:
    with _changing:
        if (audit := _audit(name)).is_draft:
            audit.discard()
    return redirect(url_for(".home"), 303)


@blueprint.get("/audits/<name>/report")
def report(name: str) -> Response:
    audit = _finished(name)
    if "download" in request.args:
        return _download(audit, audit.path / REPORT, ".html")
    return paper(send_file(audit.path / REPORT))


@blueprint.get("/audits/<name>/workbook")
def workbook(name: str) -> Response:
    audit = _finished(name)
    return _download(audit, audit.path / WORKBOOK, ".xlsx")


@blueprint.get("/audits/<name>/letters")
def letters(name: str) -> Response:
    audit, archive = _finished(name), BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as zipped:
        for path in audit.letters():
            zipped.write(path, path.name)
    archive.seek(0)
    return _download(audit, archive, ".zip")


@blueprint.get("/audits/<name>/letters/<file>")
def letter(name: str, file: str) -> Response:
    paths = {path.name: path for path in _finished(name).letters()}
    return paper(send_file(paths.get(file) or abort(404)))


def _audit(name: str) -> Audit:
    return Audit.named(current_folder(), name) or abort(404)


def _finished(name: str) -> Audit:
    audit = _audit(name)
    return audit if audit.outcome() else abort(404)


def _to(audit: Audit) -> Response:
    return redirect(url_for(".show", name=audit.name), 303)


def _download(audit: Audit, file: Path | BytesIO, suffix: str) -> Response:
    name = f"{audit.export.stem} {audit.name}{suffix}"
    return send_file(file, as_attachment=True, download_name=name)


def _profile_name(audit: Audit) -> str:
    """Returns the name that was typed, or raises if it is another profile's."""
    typed = request.form.get("name", "").strip() or audit.profile_name
    if typed == audit.profile_name:
        return typed
    name = safe_name(typed)
    if name != audit.profile_name and (current_folder().profiles / f"{name}.toml").exists():
        why = say("Other settings are already saved as {name}.", name=Quoted(name))
        raise Problem(INVALID, why)
    return name


def _reviewed(
    audit: Audit, profile: Profile, suggests: bool = False
) -> tuple[Review | None, Sequence[Notice]]:
    rulebook, last_try = current_folder().rulebook(), audit.last_try()
    tables = last_try.tables if last_try else ()
    try:
        review = Review(audit.export, profile, rulebook, tables, suggests=suggests)
    except Problem as problem:
        return None, Notice.each_of(problem)
    return review, review.notices


def _form(
    audit: Audit, profile: Profile, suggests: bool = False, unsaved: Sequence[Notice] = ()
) -> str:
    review, notices = _reviewed(audit, profile, suggests)
    if unsaved and review and review.is_wrong:
        unsaved = ()  # The review says the same, at the column.
    last_try = audit.last_try()
    found_later = [each for each in last_try.notices if each not in notices] if last_try else []
    placed: defaultdict[str, list[Notice]] = defaultdict(list)
    placed |= {"report": [*unsaved]} if unsaved else {}
    for notice in [*notices, *found_later]:
        placed[_place_of(notice, review)].append(notice)
    return render(
        "form.html",
        **_TEMPLATE_HELPERS,
        audit=audit,
        review=review,
        profile=review.profile if review else profile,
        notices=placed,
        rulebook=current_folder().rulebook(),
        encodings=_starts_of(audit.export),
        is_disk_full=disk_usage(audit.path).free < _LITTLE_ROOM,
    )


def _starts_of(export: Path) -> dict[str, str]:
    """Returns the start of a file in each usual encoding, for its owner to tell which is right."""
    with export.open("rb") as stream:
        head = stream.read(400)
    return {name: " ".join(head.decode(name, "replace").split())[:90] for name in _ENCODINGS}


def _place_of(notice: Notice, review: Review | None) -> str:
    """Returns the id of the part of the form that mends a refusal, or else that shows its row."""
    if not review or notice.cure in (Cure.ENCODING, Cure.DECIMAL, Cure.SHEET):
        return "file"
    if notice.cure is Cure.WORDS and any(it.key == notice.field for it in review.vocabularies):
        return f"words-{notice.field}"
    if notice.cure in _PLACES:
        return _PLACES[notice.cure]
    for column in review.survey.columns if notice.cure or not notice.row else ():
        if name_key(column.header) == name_key(notice.column or ""):
            return f"column-{column.at}"
    return "columns" if notice.cure else "rows"


_TEMPLATE_HELPERS = {
    "names": names,
    "form": profile_form,
    "kinds": KINDS,
    "action_names": ACTION_NAMES,
    "CardList": CardList,
    "in_measure": in_measure,
    "is_a_letter": is_a_letter,
    "name_key": name_key,
}
