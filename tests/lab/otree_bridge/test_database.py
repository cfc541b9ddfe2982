import time
from concurrent.futures import ThreadPoolExecutor

from tests.support.postgres import PostgresCluster

JOIN = "/join?welcome_page_ok=1"


def test_places_and_logins_survive_a_kill_in_the_middle_of_a_creation(start_server):
    lab = start_server()
    code = lab.create_session("minority_lab", 5, room="classroom")
    admin, phone = lab.admin(), lab.visitor()
    place = phone.get(JOIN).url

    with ThreadPoolExecutor() as pool:
        pool.submit(lab.request_session, "minority_lab", 5000)
        time.sleep(0.5)  # most likely inside the creation; the test holds wherever it falls
        lab.restart()

    assert phone.get(JOIN).url == place
    assert code in admin.get("/sessions").text
    assert lab.rest("GET", "/api/export_wide").ok, "half a session breaks this export"


def test_otree_outlives_a_postgres_restart(start_server, postgres):
    with PostgresCluster() as cluster:  # its own, since other tests' servers use the shared one
        lab = start_server(cluster.new_database())
        code = lab.create_session("minority_lab", 5, room="classroom")
        phone = lab.visitor()
        place = phone.get(JOIN).url

        cluster.restart()
        assert phone.get(place).ok

        cluster.stop()
        outage = phone.get(place)
        assert (outage.status_code, "try again" in outage.text) == (503, True)
        cluster.start()
        assert phone.get(JOIN).url == place
        lab.delete_session(code)
        assert lab.session_codes() == []
        lab.stop()
