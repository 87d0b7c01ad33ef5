-- Paths with the parts of their folders' names that differ from job to job left out: numbers of four digits or more,
-- as in 6031072 or job_4711.1, and the random names that mktemp and tempfile make. A file's own name is kept whole.
create or replace macro without_job_folders(paths) as regexp_replace(
    regexp_replace(paths, '/tmp[._-]?\w{6,}/', '/tmp/', 'g'), '\d{4,}([._-]\d+)*([^/", ]*/)', '\2', 'g'
);

create or replace macro in_temporary_folder(paths) as
    regexp_matches(paths, '(?i)/(te?mp[^/]*|(slurm|pbs|sge|job)[^/]*\d[^/]*|(\w*scratch|jobs?)/\d{5,}[^/]*)/');
