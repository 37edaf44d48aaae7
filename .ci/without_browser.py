"""A pytest plugin that leaves out the tests that drive a browser, which are the slowest."""


def pytest_collection_modifyitems(config, items):
    # By fixture and not by file, since some tests of the pages need only HTTP.
    left_out = [item for item in items if {"browser", "device"} & {*item.fixturenames}]
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]
