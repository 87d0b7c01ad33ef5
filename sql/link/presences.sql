-- Each process with every file that holds some of its text or progress, copies and files that have gone included.
-- key: process, source
select
    process,
    source,
    path,
    stem,
    folder,
    home_of(if(tensorboard, regexp_replace(folder, event_subfolder || '$', ''), folder)) as home,
    min(line) as line,
    min(seen) as seen,
    min(joined_group) as joined_group,
    bool_or(separate) as separate
from located_launches
inner join process_launches using (launch)
left join (select toolkit, event_subfolder from toolkits) using (toolkit)
where launch = process or original = process or part is null or part = 'tail'
group by process, source, path, stem, folder, home
