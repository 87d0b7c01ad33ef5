# Advice in this toolkit's own terms, by topic. A detector has general advice for each topic that is left out.
# <setting> stands for the option that options.yaml gives for that setting.
update_size: An update is set by <batch_size>, <batch_unit> and <effective_batch> together.
out_of_memory: "Lower <batch_size>. Keep <effective_batch> as it is: it does not decide the memory needed."
on_cpu: If a GPU was meant, check CUDA_VISIBLE_DEVICES and that TensorFlow finds its CUDA libraries.
