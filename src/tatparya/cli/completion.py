"""`tatparya completion`."""

from typing import Annotated, Literal

from cyclopts import Parameter

from tatparya.cli import application


def completion(
    shell: Annotated[Literal["bash", "zsh", "fish"], Parameter(help="The shell.")], /
) -> None:
    """Print the script that makes a shell complete commands and options."""
    print(application().generate_completion(shell=shell))
