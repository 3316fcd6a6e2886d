"""The problem sets as notebooks (`notebooks`), and as a course for nbgrader (`course`).

The other modules are what that course's configuration plugs into nbgrader:

db student import     `class_list`
generate_assignment   `release`
submit, collect       `exchange`, on a hub
autograde             `marker`: it finds what was `handed_in`, puts the cells in order
                      (`arranging`), and has them run (`running`)
generate_feedback     `feedback`. It and formgrader show a student's text through `showing`
export                `gradebook`. It and the feedback go by a mark's `standing`
"""
