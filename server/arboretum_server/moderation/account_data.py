"""What moderation holds of one account, for its deletion and its download."""

from collections.abc import Mapping
from dataclasses import dataclass

from arboretum_server.accounts.activity import Activity
from arboretum_server.moderation.reporting import Reporting
from arboretum_server.rules.setup import Person


@dataclass
class ModerationData:
    reporting: Reporting
    activity: Activity

    async def disable(self, person: Person) -> None:
        """Their reports stand."""

    async def delete(self, person: Person) -> None:
        await self.reporting.forget(person)
        await self.activity.forget(person)

    async def download(self, person: Person) -> Mapping[str, object]:
        return {"reports": await self.reporting.download(person)}
