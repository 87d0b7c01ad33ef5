-- A full-size model whose config leaves it on the CPU. Once a log shows that, the finding `on_cpu` takes over.
with models as (
    select
        *,
        -- A layer has about 12 square matrices of the model's width. Embeddings come on top.
        12 * width::double * width * (coalesce(layers, 0) + decoder_layers) as weights,
        name['device_list'] is not null and o['device_list'] is null and falls_back_to_cpu as has_no_gpu
    from checked_attempts
    where not tunes_any_model and not launched and not dumped
        and o['reported.devices'] is null and o['reported.cpu'] is null
        and (on_cpu or coalesce(devices, 1) = 1)
)

select
    run_id,
    attempt,
    'warning' as severity,
    name[if(has_no_gpu, 'device_list', 'cpu_threads')] as key,
    format(
        '{} {}, so this model of more than {:.0f} million weights trains on the CPU, many times more slowly.',
        key, if(has_no_gpu, 'is not set', 'is set'), floor(weights / 1e6)
    ) as summary,
    '<edits>, unless the command line chooses the GPUs.' as advice,
    key || if(has_no_gpu, ': [0]', ': 0') as edits
from models
where (has_no_gpu or option_count(o['cpu_threads']) > 0) and weights >= getvariable('config.large_model_weights')
