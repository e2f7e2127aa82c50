# Writes OUTPUT, the manual page, from the help that PROGRAM prints, so that the two cannot differ.
function(append_help)
  execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" help "${help}")
  string(REPLACE "-" "\\-" help "${help}")
  string(STRIP "${help}" help)
  file(APPEND ${OUTPUT} ".nf\n${help}\n.fi\n")
endfunction()

file(WRITE ${OUTPUT} ".TH PERCEPTRACE 1 \"\" \"perceptrace ${VERSION}\"
.SH NAME
perceptrace \\- a step-by-step neuron simulator with exact numbers
.SH DESCRIPTION
")
append_help()
file(APPEND ${OUTPUT} ".SH COMMANDS\n")
foreach(command list run check diff new prove predict step plot worksheet grade)
  file(APPEND ${OUTPUT} ".SS ${command}\n")
  append_help(${command})
endforeach()
file(APPEND ${OUTPUT} ".SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.SH SEE ALSO
The manual, in share/doc/perceptrace under the folder where the program is installed.
")
