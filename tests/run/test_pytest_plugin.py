def test_claims_are_tests(folder):
    folder.write("claims/__init__.py", "import claimbook")
    folder.claim("claims/a.py", "square")
    folder.claim("claims/test_error.py", "untrue", "x > 0")
    folder.write("claims/broken.py", "1 / 0")
    run = folder.python("-m", "pytest", "-q")
    assert "2 failed, 1 passed" in run.stdout
    assert "claims/test_error.py:4: untrue" in run.stdout
    assert "claims/broken.py:1" in run.stdout
    assert "1 passed" in folder.python("-m", "pytest", "-q", "-k", "square", "-n", "2").stdout


def test_it_leaves_other_projects_alone(folder):
    folder.write("claims/insurance.py", "raise RuntimeError")
    folder.write(
        "claims/test_it.py",
        """
        import sys
        def test_only_the_plugin_is_loaded():
            assert len([name for name in sys.modules if name.startswith("claim" + "book")]) == 2
        """,
    )
    assert "1 passed" in folder.python("-m", "pytest", "-q").stdout
