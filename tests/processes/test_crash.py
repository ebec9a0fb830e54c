from tests.processes.load import under_load
from tests.processes.visitor import signed_in
from tests.server import Server


def test_a_server_killed_under_load_loses_no_acknowledged_move(tmp_path):
    with Server(tmp_path) as server:
        tappers = under_load(server)
        assert all(tapper.is_alive() for tapper in tappers)
    for tapper in tappers:
        tapper.join()
    with Server(tmp_path) as server:
        for tapper in tappers:
            tapper.check(signed_in(server), at_least=tapper.acknowledged)
