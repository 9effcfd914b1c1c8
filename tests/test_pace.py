import pytest

from webapp import limits
from webapp.accounts.rate import Buckets

CLICK = {"text": "dyne", "start": 0, "end": 4, "from": "nn", "to": "en", "ranker": "dictionary"}


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def tighten(app, burst, *busy):
    """Those in ``busy`` have a request that is still being answered."""
    app.extensions["pace"] = buckets = Buckets(1, burst, clock := Clock())
    for sender in busy:
        buckets.enter(sender)
    return clock


def test_a_bucket_allows_a_burst_and_then_fills_at_its_rate():
    buckets = Buckets(4, 3, clock := Clock())
    assert buckets.enter("a") == 0
    assert [buckets.enter("a") for _ in range(5)] == [0, 0, 0, 0.25, 0.25]
    assert buckets.enter("b") == 0
    clock.now = 0.5
    assert [buckets.enter("a") for _ in range(3)] == [0, 0, 0.25]
    clock.now = 1000
    assert [buckets.enter("a") for _ in range(4)] == [0, 0, 0, 0.25]


def test_requests_count_for_a_moment_after_an_overlap_and_then_no_longer():
    buckets = Buckets(1, 1, clock := Clock())
    assert [buckets.enter("a"), buckets.enter("a")] == [0, 0]
    buckets.leave("a")
    buckets.leave("a")
    assert buckets.enter("a") == 1
    clock.now = 0.1
    assert buckets.enter("a") == 0


def test_a_script_that_waits_for_each_answer_is_never_refused(app, client):
    tighten(app, 1)
    answers = [client.post("/api/v1/rank", json=click) for click in [CLICK, {}] * 5]
    assert [answer.status_code for answer in answers] == [200, 400] * 5
    assert [client.get(path).status_code for path in ["/", "/nowhere"] * 2] == [200, 404] * 2


def test_thirty_people_who_count_as_one_are_never_refused():
    buckets = Buckets(limits.REQUESTS_PER_SECOND, limits.REQUEST_BURST, clock := Clock())
    for _ in range(120):
        clock.now += 1
        assert not any(buckets.enter("local") for _ in range(30 * 10))


def test_pages_fragments_and_json_say_when_to_try_again(app, client):
    clock = tighten(app, 1, "local")
    assert client.get("/").status_code == 200
    page, fragment = client.get("/"), client.get("/ui/gold", headers={"HX-Request": "true"})
    answer = client.post("/api/v1/rank", json=CLICK)
    for refused in (page, fragment, answer, client.get("/nowhere")):
        assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
        assert "Too many requests" in refused.text
    assert ("<html" in page.text, "<html" in fragment.text, list(answer.json)) == (True, False, ["error"])
    assert [client.get(path).status_code for path in ("/health", "/static/base.css")] == [200, 200]
    assert client.get("/", headers={"Host": "other.example"}).status_code == 400
    clock.now = 1
    assert client.post("/api/v1/rank", json=CLICK).status_code == 200


@pytest.mark.parametrize("flooder", ["stranger", "Kim"])
def test_one_sender_does_not_use_up_the_requests_of_others_at_the_address(
    classroom, member, stranger, flooder
):
    tora, clients = member("Tora", "teacher"), {"Kim": member("Kim", "learner"), "stranger": stranger()}
    script = classroom.test_client()
    tighten(classroom, 2, "address 127.0.0.1", "person 1", "person 2")
    assert [clients[flooder].get("/").status_code == 429 for _ in range(3)] == [False, False, True]
    assert tora.get("/").status_code == 200
    basic = [script.post("/api/v1/rank", json=CLICK, auth=("Tora", tora.password)) for _ in range(2)]
    assert [answer.status_code for answer in basic] == [200, 429]
