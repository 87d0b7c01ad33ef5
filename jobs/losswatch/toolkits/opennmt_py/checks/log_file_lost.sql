-- `num_workers: 0` with `log_file`: OpenNMT-py 3.0.4 to 3.5 stops writing the file before the first step.
-- toolkits: opennmt-py
select
    run_id,
    attempt,
    'warning' as severity,
    name['workers'] as key,
    format(
        'With num_workers 0, OpenNMT-py 3 writes no progress lines to {}. They reach the console only.', o['log_file']
    ) as summary,
    '<edits>, or redirect stderr to a file instead of using log_file.' as advice,
    'num_workers: 2' as edits
from checked_attempts
where toolkit = 'opennmt-py' and o['workers'] = '0' and o['log_file'] is not null
