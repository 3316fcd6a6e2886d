"""nbgrader's exchange, for a hub whose students can all write to it."""

import os
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from nbgrader.exchange.default import ExchangeCollect, ExchangeError, ExchangeSubmit
from nbgrader.utils import ignore_patterns


class Submit(ExchangeSubmit):
    def copy_files(self) -> None:
        """nbgrader leaves it open to whoever knows its name. Its group is the lecturer's."""
        super().copy_files()
        os.chmod(os.path.join(self.inbound_path, self.assignment_filename), 0o770)


class Collect(ExchangeCollect):
    """Any student can put anything in the exchange. What is wrong is named, and left there."""

    def init_src(self) -> None:
        super().init_src()
        for name in sorted(os.listdir(self.inbound_path)):
            if name.count("+") < 2:  # nbgrader would pass it over in silence
                self.log.error("%r is no submission, and was left out: it is misnamed", name)
        self.src_records: list[Any] = [each for each in self.src_records if each["username"]]

    def copy_files(self) -> None:
        records = self.src_records
        if not records:
            super().copy_files()
        for record in records:
            self.src_records = [record]
            try:
                super().copy_files()
            except Exception as error:
                self.log.error("%r was not collected: %s", record["filename"], error)

    def _path_to_record(self, path: str) -> Any:
        """Work belongs to the account that handed it in, whatever name it bears."""
        from pwd import getpwuid

        try:
            record = super()._path_to_record(path)
            if os.path.islink(path) or not os.listdir(path):
                raise ValueError("it is a link, or empty")
        except (ExchangeError, ValueError, OverflowError, OSError) as error:
            self.log.error("%r is no submission, and was left out: %s", path, error)
            return {"username": "", "timestamp": datetime.min}
        with suppress(KeyError):  # the account has since been removed
            record["username"] = getpwuid(os.lstat(path).st_uid).pw_name
        return record

    def do_copy(self, src: str, dest: str, log: Any = None) -> None:
        """Only plain files: a link would be followed with the lecturer's rights."""
        course = self.coursedir
        usual = ignore_patterns(course.ignore, course.include, course.max_file_size, self.log)

        def ignored(folder: str, names: list[str]) -> list[str]:
            paths = [Path(folder, name) for name in names]
            odd = [p.name for p in paths if p.is_symlink() or not (p.is_file() or p.is_dir())]
            return odd + usual(folder, names)

        shutil.copytree(src, dest, ignore=ignored)
