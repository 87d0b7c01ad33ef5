-- Several devices without `sync-sgd`. It is `info` for an RNN, whose recipes train that way.
select
    run_id,
    attempt,
    if(architecture = 'transformer', 'warning', 'info') as severity,
    name['sync_mode'] as key,
    format(
        'The {} devices update the model separately, with stale gradients, and do not add up to a larger batch.',
        devices
    ) as summary,
    '<edits>.' as advice,
    'sync-sgd: true' as edits
from checked_attempts
where toolkit = 'marian' and sync_mode = 'asynchronous' and devices > 1
