import sys

import pytest

from quickquash.cli import main


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run the command. Each answer is a line, an exception, or a function of the output so far."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def run(*arguments, answers=()):
        answers, printed = iter(answers), []

        def type_in(prompt):
            printed.append(capsys.readouterr().out)
            answer = next(answers, EOFError())
            if isinstance(answer, BaseException):
                raise answer
            return answer(printed[-1]) if callable(answer) else answer

        monkeypatch.setattr("builtins.input", type_in)
        status = main(arguments)
        return status, "".join([*printed, *capsys.readouterr()])

    return run
