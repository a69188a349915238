"""The effects on the outcome."""

from collections.abc import Iterator

from engine.analyses.declaration import Analysis, Earlier
from engine.analyses.effects.findings import OddsRatios
from engine.analyses.links.analysis import LINKS
from engine.specification import Specification
from engine.tasks import Results, Stage


class EffectsAnalysis(Analysis[OddsRatios]):
    name = "effects"
    needs = (LINKS.name,)
    key_prefixes = ("effects/",)
    file_names = ("effects.csv",)
    unaffected_by = LINKS.unaffected_by

    def applies(self, spec: Specification) -> bool:
        """Continuous data have no odds ratios."""
        has_outcome = spec.profile is not None and spec.profile.outcome is not None
        return has_outcome and not spec.worlds.continuous

    def stages(self, spec: Specification, results: Results, earlier: Earlier) -> Iterator[Stage]:
        from engine.analyses.effects.schedule import stages

        if network := LINKS.found_in(earlier):
            yield from stages(spec, network.algorithm, results)

    def expected_seconds(self, spec: Specification) -> float:
        from engine.analyses.effects.schedule import one_resample

        return spec.resamples * one_resample(spec)

    def findings(self, spec: Specification, results: Results, earlier: Earlier) -> OddsRatios | None:
        from engine.analyses.effects.summary import odds_ratios

        network = LINKS.found_in(earlier)
        return odds_ratios(spec, results, network) if network else None

    def files(self, spec: Specification, found: OddsRatios, results: Results) -> dict[str, bytes]:
        from engine.analyses.effects.exports import files

        return files(spec, found)


EFFECTS = EffectsAnalysis()
