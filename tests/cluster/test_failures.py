from concurrent.futures import ThreadPoolExecutor

from benchmarks.rig.cluster import cluster, wait_until
from benchmarks.rig.corpus import invented, written
from benchmarks.rig.facts import facts_in
from benchmarks.rig.installation import ALL_PROVIDERS, installation
from benchmarks.rig.replicas import on_three_members, step_down
from socialgraph.mongo import in_batches


def test_three_workers_end_as_one_process_does_after_a_kill_a_flush_and_a_step_down():
    tokens = invented(900)
    with installation() as scratch:
        scratch.environment |= ALL_PROVIDERS
        scratch.run("import_tokens", written(tokens, scratch.folder))
        scratch.run("collect")
        alone = facts_in(scratch.database)

        with on_three_members(scratch), cluster(scratch) as machines:
            scratch.run("migrate", keep_output=False)
            machines.start("beat")
            workers = machines.start_workers(3)
            scratch.simulator(latency=2)

            def kill_a_busy_worker():
                victim = wait_until(lambda: [w for w in workers if w.pid in machines.holding_work()])[0]
                victim.kill()
                victim.wait()
                workers.remove(victim)

            # Each blow has tokens of its own, so that it falls in mid-run on a machine of any speed.
            blows = (kill_a_busy_worker, machines.broker.flushall, lambda: step_down(scratch.client))
            for blow, wave in zip(blows, in_batches(tokens, 300), strict=True):
                with ThreadPoolExecutor() as beside:
                    importing = beside.submit(scratch.run, "import_tokens", written(wave, scratch.folder))
                    _wait_until_results_come_in(scratch.database, wave)
                    assert machines.pending()
                    blow()
                    importing.result()
            scratch.simulator(latency=0)

            wait_until(lambda: not machines.pending() and not scratch.database.changes.find_one())
            assert [worker.poll() for worker in workers] == [None, None]
            together = facts_in(scratch.database)
            scratch.run("check_data")
    assert alone.total() > 4000
    assert together == alone


def _wait_until_results_come_in(database, wave):
    wait_until(lambda: database.tokens.find_one({"address": wave[-1]["address"]}))
    called = {"calls": {"$gt": 0}}
    before = database.attempts.count_documents(called)
    wait_until(lambda: database.attempts.count_documents(called) > before)
