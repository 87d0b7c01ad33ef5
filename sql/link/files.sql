-- The last reading of each path. A text counts as a log only if some run has rows from it, or from a copy of it.
-- key: path
with uses as (
    select
        source, bool_or(process is not null) as used, bool_or(other_tool) as other_tool, min(toolkit) as toolkit,
        bool_or(ended = 'otherwise') as has_error,
        bool_or(stepless and shown_step is null) as stepless
    from launches
    left join process_launches using (launch)
    group by source
),

-- A model that was downloaded has the same config as one that is being trained.
unclaimed_configs as (
    select source
    from sources
    semi join (select toolkit from toolkits where history_path != '') using (toolkit)
    anti join attempt_configs on source = config_source
    anti join (select unnest([folder, folder_of(path)]) as folder from located_launches) on folder = folder_of(path)
    where kind = 'config'
),

readings as (
    select
        sources.*, uses.toolkit as launch_toolkit, other_tool, has_error, stepless,
        unclaimed_configs.source is not null as unclaimed,
        (kind = 'log' and used is not true) or unclaimed as unused
    from sources
    left join uses using (source)
    left join unclaimed_configs using (source)
    where replaced is null
)

select
    path,
    if(unused, null, kind) as kind,
    if(unused, null, coalesce(launch_toolkit, toolkit)) as toolkit,
    case
        when unused is not true then status
        when unread_progress_lines > 0 or zero_bytes > 0 then 'failed'
        else 'skipped'
    end as status,
    case
        when zero_bytes > 0 and lines = 0
            then format('it is damaged: {:,} zero bytes stand where its text was, and no line is left', zero_bytes)
        when zero_bytes > 0 then format(
            'it is damaged: {:,} zero bytes stand where text was, the first at line {}. {}',
            zero_bytes, first_zero_line,
            if(status = 'parsed' and not unused, 'The rest was read', 'Nothing of it is used')
        )
        when unused is not true then reason
        when unread_progress_lines > 0
            then 'its progress lines have a shape that losswatch cannot read, or are cut short'
        when unclaimed then 'it is a config that no run in its folder was trained with'
        when stepless then 'it has losses but not their steps. Ingest the state files, or log stderr with it'
        when other_tool then 'it is the log of a decoder, a scorer or data preparation, not of training'
        when has_error then 'it holds an error, but no sign of training. Give its own path to have the error diagnosed'
        else format('it has no line that shows {} training', (select phrase from toolkit_projects))
    end as reason,
    lines,
    unread_progress_lines,
    first_unread_line,
    zero_bytes,
    first_zero_line,
    bytes,
    make_timestamp(modified_ns // 1000) as modified_at,
    present
from readings
