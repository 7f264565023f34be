"""People, and a small extracted project, for tests that use Django's client."""

import io

import pytest

PASSWORD = "correct horse battery"
TEXTS = {
    "rotor.txt": """The rotor

A wind turbine turns the energy of moving air into electrical power. The rotor blade is the largest part of the \
wind turbine. Each rotor blade is bolted to the hub through a pitch bearing. The pitch angle is the angle between \
the chord line and the rotor plane. When the wind speed rises, the controller increases the pitch angle.

The blade tip moves much faster than the blade root. Rain wears the leading edge near the blade tip. A worn leading \
edge lowers the lift coefficient and raises the drag coefficient. Long rotor blades bend towards the tower, so the \
blade tip needs some clearance. The next section describes the machines behind the hub.
""",
    "nacelle.txt": """The nacelle

The nacelle holds the main shaft, the gearbox and the induction generator. The main shaft carries the torque from \
the hub to the gearbox. The gearbox raises the speed for the induction generator. A power converter, which feeds \
the transformer, lets the wind turbine run at variable speed.

The yaw drive keeps the rotor facing the wind. A wind vane on the nacelle tells the yaw drive which way to turn. \
Large wind turbines have several yaw drives and a yaw brake. In a storm the yaw brake holds the nacelle, and the \
pitch angle goes to ninety degrees. The next section gives an example of a site.
""",
    "site.txt": """The site

A wind farm is a group of wind turbines that share one grid connection. The wind speed at hub height settles the \
annual yield of a wind farm. An anemometer measures the wind speed for at least one year. The power curve gives \
the electrical power at each wind speed. Many people think that a good result needs a high hill.

Each wind turbine leaves a wake of slow air behind its rotor. The wake lowers the annual yield of the next row. \
Offshore wind farms have a higher capacity factor, because the wind is steady. The capacity factor is an important \
thing for the owner. The last chapter gives another example and a short summary of the work.
""",
}


def make_user(name):
    from django.contrib.auth.models import User

    return User.objects.create_user(name, password=PASSWORD)


def upload(project, texts):
    """Add documents from a dict of text or bytes by file name. The caller runs the jobs."""
    from review.pipeline.uploads import add_documents

    files = [(name, io.BytesIO(text.encode() if isinstance(text, str) else text)) for name, text in texts.items()]
    return add_documents(project, files)


def reloaded(project, user):
    """The project as a new request would get it, with its current ranking."""
    from review.access import get_project

    return get_project(user, project.pk)


@pytest.fixture
def owner(db):
    return make_user("owner")


@pytest.fixture
def outsider(db):
    return make_user("outsider")


@pytest.fixture
def teammate(project):
    """A reviewer in `project`."""
    from review.models.projects import Membership, Role

    user = make_user("teammate")
    Membership.objects.create(project=project, user=user, role=Role.REVIEWER)
    return user


@pytest.fixture
def empty_project(owner):
    from review.projects.lifecycle import create_project

    return create_project(owner, "Wind energy", "en")


@pytest.fixture
def project(empty_project, owner, run_jobs):
    """TEXTS, extracted and ranked."""
    upload(empty_project, TEXTS)
    run_jobs()
    return reloaded(empty_project, owner)


@pytest.fixture
def owner_client(client, owner):
    client.force_login(owner, "django.contrib.auth.backends.ModelBackend")
    return client
