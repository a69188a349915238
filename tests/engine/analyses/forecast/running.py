import json

from engine.analyses.forecast.schedule import stages


def run_forecast(spec, dataset=None, results=None):
    """Every stage in this process, skipping what `results` already holds."""
    results = dict(results or {})
    for stage in stages(spec, results):
        for task in stage.tasks:
            if task.key not in results:
                data = (dataset,) if task.uses_data else ()
                result = task.function(spec, *data, *task.arguments)
                results[task.key] = json.loads(json.dumps(result, allow_nan=False))
    return results
