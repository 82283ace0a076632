from concurrent.futures import ThreadPoolExecutor

import pytest

from solver_runtime import ColoursError, NoBranchError, TreeFileError, load, score


def walk(node, answer):
    guesses = []
    while not node.won:
        guesses.append(node.guess)
        node = node.after(score(node.guess, answer))
    return guesses, node


def test_a_bundled_tree_loads_by_name():
    tree = load("lyric-upset-nomad")
    assert (tree.length, tree.mode, tree.max_guesses) == (5, "normal", 6)
    assert (len(tree.answers), len(tree.others)) == (2309, 12546)
    assert tree.root.guess == "lyric"
    assert tree.root.after("YBBBB").guess == "upset"
    assert tree.root.after("y----") is tree.root.after("YBBBB")


def test_only_all_greens_win_and_end_the_game():
    guesses, node = walk(load("tarse").root, "guano")
    assert guesses[-1] == node.guess == "guano"
    assert node.branches == {}
    with pytest.raises(NoBranchError, match="already won"):
        node.after("BBBBB")


def test_bad_steps_are_refused():
    root = load("tarse").root
    with pytest.raises(NoBranchError, match="tarse:GGGGY"):
        root.after("GGGGY")
    with pytest.raises(ColoursError):
        root.after("GG")


def test_trees_and_nodes_cannot_be_changed():
    tree = load("lyric-upset-nomad")
    for target, name in ((tree, "root"), (tree.root, "guess"), (tree.root, "new")):
        with pytest.raises(AttributeError):
            setattr(target, name, None)
        with pytest.raises(AttributeError):
            delattr(target, name)
    tree.root.branches.clear()
    tree.build["opener"].clear()
    assert tree.root.branches
    assert tree.build["opener"] == ["lyric", "upset", "nomad"]


def test_threads_that_share_a_tree_meet_the_same_nodes():
    tree = load("tarse")
    answers = tree.answers[::7]
    with ThreadPoolExecutor(8) as pool:
        runs = list(pool.map(lambda _: [walk(tree.root, word) for word in answers], range(8)))
    assert all(run == runs[0] for run in runs)
    assert tuple(node.guess for _, node in runs[0]) == answers


def test_a_missing_tree_lists_the_bundled_ones(tmp_path):
    with pytest.raises(TreeFileError, match=r"no such file.*daily"):
        load(tmp_path / "absent")
    with pytest.raises(TreeFileError, match=tmp_path.name):
        load(tmp_path)
