"""Joining, logging in, sessions, resets and roles."""

import re

import pytest

from webapp.accounts.invitations import invite, new_link
from webapp.accounts.members import member as stored
from webapp.accounts.members import named
from webapp.accounts.people import native_languages

PASSWORD = "blåbær syltetøy"


def link_in(response):
    return re.search(r'class="link">([^<]+)', response.text)[1]


def is_logged_in(client):
    return client.get("/account").status_code == 200


def log_in(client, name, password, path="/login"):
    return client.refresh().post(path, data={"name": name, "password": password})


@pytest.fixture
def teacher(member):
    return member("Tora", "teacher")


@pytest.fixture
def invitation(teacher):
    return link_in(teacher.post("/people/invitations", data={"role": "annotator"}, follow_redirects=True))


def test_the_first_teacher_inherits_the_texts_and_the_link_works_once(client, stranger, db):
    client.post("/texts", data={"title": "Frå før", "text": "Ho las ei bok.", "pair": "nn-en"})
    link, first = f"/setup/{new_link(db, 'setup', 1)}", stranger()
    assert first.post(link, data={"name": "Tora", "password": PASSWORD}).location == "/people"
    assert "Frå før" in first.get("/").text
    assert stranger().post(link, data={"name": "Other", "password": PASSWORD}).status_code == 410


def test_an_invitation_gives_its_role_whatever_the_form_says(invitation, stranger, db, real_costs):
    client = stranger()
    form = {"name": " Åse  Lie ", "password": PASSWORD, "language": ["nn", "", "so"], "role": "teacher"}
    client.post(invitation, data=form)
    joined = named(db, "åse lie")
    assert (joined.name, joined.role, native_languages(db, joined.id)) == (
        "Åse Lie",
        "annotator",
        {"nn", "so"},
    )
    assert is_logged_in(client)
    dump = "\n".join(db.conn.iterdump())
    with client.session_transaction() as session:
        assert (PASSWORD in dump, session["token"] in dump, "scrypt:" in dump) == (False, False, True)
    assert "scrypt:32768:8:1$" in dump


def test_a_code_may_be_typed_loosely_until_it_is_revoked(teacher, stranger, db):
    code, client = invite(db, "learner"), stranger()
    link = client.post("/join", data={"code": f" {code[:5].lower()} - {code[5:]}"}).location
    assert "Learner" in client.get(link).text
    assert client.get(f"/join/{code}").status_code == 410
    teacher.post("/people/invitations/1/revoke")
    assert (client.get(link).status_code, client.post("/join", data={"code": code}).status_code) == (410, 400)


def test_guessing_codes_is_throttled_and_links_still_work(invitation, stranger):
    client = stranger()
    assert [client.post("/join", data={"code": "B"}).status_code for _ in range(101)] == [400] * 100 + [429]
    assert client.get(invitation).status_code == 200


@pytest.mark.parametrize(
    ("name", "password", "message"),
    [
        ("TORA", PASSWORD, "is taken"),
        ("Rater-0123456789", PASSWORD, "is taken"),
        ("anna", PASSWORD, "is taken"),
        (" ", PASSWORD, "1 to 60"),
        ("x" * 61, PASSWORD, "1 to 60"),
        ("To\u200bra", PASSWORD, "visible"),
        ("Kim", "short", "8 to 200"),
        ("Kim", "x" * 201, "8 to 200"),
    ],
)
def test_a_bad_name_or_password_is_explained_and_the_form_kept(
    invitation, stranger, db, name, password, message
):
    db.execute("INSERT INTO people (pseudonym) VALUES ('Anna')")
    response = stranger().post(invitation, data={"name": name, "password": password, "language": "so"})
    assert (response.status_code, message in response.text, db["people"].count) == (400, True, 2)
    assert 'value="so" checked' in response.text


def test_unknown_names_and_imported_raters_are_refused_like_a_wrong_password(teacher, stranger, db):
    db.execute("INSERT INTO people (pseudonym) VALUES ('anna')")
    for name in ("Tora", "Nobody", "anna"):
        answers = [log_in(stranger(), name, "") for _ in range(6)]
        assert [answer.status_code for answer in answers] == [400] * 5 + [429]
        assert "The name or the password is wrong." in answers[0].text
    assert "anna" in teacher.get("/people").text.partition("Imported raters")[2]
    assert teacher.post("/people/2/reset").status_code == 404


def test_guesses_at_a_name_do_not_lock_out_its_own_browser(teacher, stranger):
    teacher.post("/logout")
    for _ in range(5):
        log_in(stranger(), "Tora", "guess")
    assert log_in(stranger(), "Tora", teacher.password).status_code == 429
    assert log_in(teacher, "Tora", teacher.password).status_code == 303


@pytest.mark.parametrize(
    ("target", "expected"),
    [("/ratings", "/ratings"), ("//a.test", "/"), ("/%5Ca.test", "/"), ("http://a.test", "/")],
)
def test_a_login_returns_only_to_a_page_of_this_site(teacher, target, expected):
    assert log_in(teacher, "Tora", teacher.password, f"/login?next={target}").location == expected


@pytest.mark.parametrize("path", ["/logout", "/login", "/account/sessions/1/end"])
def test_a_copied_cookie_dies_with_its_session(teacher, stranger, path):
    copy = stranger()
    copy.set_cookie("ordvis", teacher.get_cookie("ordvis").value)
    assert is_logged_in(copy)
    teacher.post(path, data={"name": "Tora", "password": teacher.password})
    assert not is_logged_in(copy)


def test_a_session_is_ended_by_a_teacher_or_by_age_but_not_by_a_classmate(teacher, member, db):
    kim = member("Kim", "learner")
    kim.post("/account/sessions/1/end")
    teacher.post(f"/people/{kim.person}/logout")
    assert (is_logged_in(teacher), is_logged_in(kim)) == (True, False)
    db.execute("UPDATE sessions SET created_at = '2020-01-01T00:00:00+00:00'")
    assert not is_logged_in(teacher)


def test_changing_the_password_needs_the_old_one_and_ends_other_sessions(teacher, stranger):
    other = stranger()
    log_in(other, "Tora", teacher.password)
    assert (
        teacher.post("/account/password", data={"current": "guess", "password": PASSWORD}).status_code == 400
    )
    assert is_logged_in(other)
    teacher.post("/account/password", data={"current": teacher.password, "password": PASSWORD})
    assert (is_logged_in(teacher), is_logged_in(other)) == (True, False)
    assert [log_in(other, "Tora", word).status_code for word in (teacher.password, PASSWORD)] == [400, 303]


def test_a_reset_link_works_once_and_ends_the_sessions(teacher, member, stranger):
    kim, client = member("Kim", "learner"), stranger()
    replaced, link = (link_in(teacher.post(f"/people/{kim.person}/reset")) for _ in range(2))
    assert client.get(replaced).status_code == client.get(link.replace("reset", "setup")).status_code == 410
    assert client.post(link, data={"password": "short"}).status_code == 400
    client.post(link, data={"password": PASSWORD})
    assert (is_logged_in(client), is_logged_in(kim), client.get(link).status_code) == (True, False, 410)
    assert log_in(kim, "Kim", PASSWORD).status_code == 303


def test_a_reset_link_expires(teacher, stranger, db):
    link = f"/reset/{new_link(db, 'reset', 1)}"
    assert stranger().get(link).status_code == 200
    db.execute("UPDATE invitations SET expires_at = '2020-01-01T00:00:00+00:00'")
    assert stranger().post(link, data={"password": PASSWORD}).status_code == 410


def test_the_last_teacher_stays_and_a_new_role_counts_at_once(teacher, member, db):
    assert "needs a teacher" in teacher.post("/people/1/role", data={"role": "learner"}).text
    assert "needs a teacher" in teacher.post("/account/delete", data={"current": teacher.password}).text
    kim = member("Kim", "learner")
    assert teacher.post(f"/people/{kim.person}/role", data={"role": "king"}).status_code == 400
    teacher.post(f"/people/{kim.person}/role", data={"role": "teacher"})
    teacher.post("/people/1/role", data={"role": "learner"})
    assert stored(db, 1).role == "learner"
    assert (teacher.get("/people").status_code, kim.get("/people").status_code) == (403, 200)


def test_native_languages_can_be_changed(member, db):
    kim = member("Kim", "learner", ["nn"])
    kim.post("/account/languages", data={"language": ["de", ""]})
    assert native_languages(db, kim.person) == {"de"}


def form_key(teacher):
    return {"form_key": re.search(r'name="form_key" value="([^"]+)', teacher.get("/people").text)[1]}


def test_reloading_the_page_with_a_reset_link_shows_the_same_link(teacher, member, stranger):
    path, form = f"/people/{member('Kim', 'learner').person}/reset", form_key(teacher)
    link, reloaded = (link_in(teacher.post(path, data=form)) for _ in range(2))
    assert link == reloaded
    client = stranger()
    assert [client.get(link).status_code for _ in range(2)] == [200, 200]
    assert client.post(link, data={"password": PASSWORD}).status_code == 303
    later = link_in(teacher.post(path, data=form))
    assert (client.get(link).status_code, client.get(later).status_code) == (410, 200)
    teacher.post(path, data=form_key(teacher))
    assert client.get(later).status_code == 410


def test_a_form_sent_twice_makes_one_invitation(teacher, db):
    form = form_key(teacher)
    for role in ("learner", "learner", "annotator"):
        assert teacher.post("/people/invitations", data={**form, "role": role}).status_code == 303
    teacher.post("/people/invitations", data={**form_key(teacher), "role": "learner"})
    assert [row["role"] for row in db["invitations"].rows] == ["learner", "annotator", "learner"]


@pytest.mark.parametrize("action", ["2/delete", "2/role", "2/logout", "invitations/1/revoke"])
def test_an_action_on_people_can_be_repeated(teacher, member, invitation, db, action):
    member("Kim", "learner")
    form = {"current": teacher.password, "role": "annotator"}

    def state_after_post():
        assert teacher.post(f"/people/{action}", data=form).location == "/people"
        return [list(db[table].rows) for table in ("people", "sessions", "invitations")]

    assert state_after_post() == state_after_post()


@pytest.mark.parametrize("path", ["/people/2/delete", "/people/2/role", "/account/delete"])
def test_invitations_and_reset_links_end_with_their_teacher(teacher, invitation, member, stranger, db, path):
    leaving, kim, ola = member("Liv", "teacher"), member("Kim", "learner"), member("Ola", "learner")
    unknown_maker = invite(db, "teacher")
    theirs = [
        link_in(leaving.post("/people/invitations", data={"role": "teacher"}, follow_redirects=True)),
        link_in(leaving.post(f"/people/{kim.person}/reset")),
    ]
    others = [invitation, link_in(teacher.post(f"/people/{ola.person}/reset"))]
    actor = leaving if path == "/account/delete" else teacher
    actor.post(path, data={"current": actor.password, "role": "learner"})
    client = stranger()
    assert [client.get(link).status_code for link in theirs + others] == [410, 410, 200, 200]
    assert client.post("/join", data={"code": unknown_maker}).status_code == 400


def test_deleting_a_learner_revokes_no_invitation(teacher, member, db):
    invite(db, "learner")
    teacher.post(f"/people/{member('Kim', 'learner').person}/delete", data={"current": teacher.password})
    assert (db["people"].count, db["invitations"].count) == (1, 1)


def test_a_link_signed_with_a_lost_key_counts_as_a_typed_code(invitation, classroom, stranger):
    classroom.secret_key = "another key"
    client = stranger()
    client.post(invitation, data={"name": "Kim", "password": PASSWORD})
    assert is_logged_in(client)
    assert [client.get("/join/B.x").status_code for _ in range(101)] == [410] * 100 + [429]
    assert client.get(invitation).status_code == 429


def test_a_reset_lifts_a_lock_out_in_every_browser(teacher, member, stranger):
    kim = member("Kim", "learner")
    for client in (kim, stranger()):
        assert [log_in(client, "Kim", "guess").status_code for _ in range(6)][-1] == 429
    stranger().post(link_in(teacher.post(f"/people/{kim.person}/reset")), data={"password": PASSWORD})
    assert [log_in(client, "Kim", PASSWORD).status_code for client in (kim, stranger())] == [303, 303]
