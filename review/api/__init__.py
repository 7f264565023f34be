"""The JSON API. Its routes call the same services, behind the same access helper, as the pages."""
