from tests.termbase.conftest import bare

__all__ = ["bare"]
