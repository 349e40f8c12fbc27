"""One request at a time does slow work, with a deadline, and gives way to the others."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from web import slow_work as module
from web.slow_work import Busy, GiveWay, slow_work


def test_work_past_its_deadline_is_stopped():
    with pytest.raises(Busy), slow_work(seconds=0) as pause:
        pause()


def test_work_that_failed_leaves_its_place_to_the_next():
    for _time in range(3):
        with pytest.raises(ZeroDivisionError), slow_work():
            raise ZeroDivisionError


def test_a_second_request_is_refused_once_it_has_waited_too_long(monkeypatch):
    monkeypatch.setattr(module, "LONGEST_WAIT_SECONDS", 0.01)
    with slow_work(), pytest.raises(Busy), slow_work():
        pass


def test_of_three_requests_one_works_one_waits_and_one_is_refused(monkeypatch):
    monkeypatch.setattr(module, "LONGEST_WAIT_SECONDS", 30)
    refused = threading.Event()

    def ask():
        try:
            with slow_work():
                return "done"
        except Busy:
            refused.set()
            return "refused"

    with ThreadPoolExecutor() as threads, slow_work():
        answers = [threads.submit(ask), threads.submit(ask)]
        refused.wait(30)
    assert sorted(answer.result() for answer in answers) == ["done", "refused"]


def test_slow_work_stands_still_while_another_request_is_answered(monkeypatch):
    monkeypatch.setattr(module, "LONGEST_PAUSE_SECONDS", 30)
    arrived, resumed, order = threading.Event(), threading.Event(), []

    def view(request):
        arrived.set()
        resumed.wait(0.2)
        order.append("request")

    with ThreadPoolExecutor() as threads, slow_work() as pause:
        threads.submit(GiveWay(view), None)
        arrived.wait(30)
        pause()
        order.append("slow work")
        resumed.set()
    assert order == ["request", "slow work"]


def test_a_refused_request_is_told_when_to_ask_again(rf):
    response = GiveWay(None).process_exception(rf.get("/api/v1/"), Busy())
    assert response.status_code == 429
    assert response["Retry-After"] == "2"
